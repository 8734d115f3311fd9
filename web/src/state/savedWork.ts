// Renaming, duplicating, deleting and restoring saved work, whether or not it is open.

import { signal } from "@preact/signals";
import { slot } from "./workspace";
import { notify } from "./notices";
import { settledWork, step } from "./steps";
import { uniqueName, load, newId, remove, save, storedLabel, type SavedWork } from "./storage";
import type { Work } from "./work";

/** Long enough for another tab that has the deleted work open to save it again. */
const OTHER_TABS_MS = 1000;

/** Work that was deleted in this tab. It can be restored until the tab closes. */
export const deleted = signal<SavedWork[]>([]);

export async function workById(id: string): Promise<Work> {
  return id === slot.value.id ? settledWork() : (await load(id)).work;
}

export async function rename(id: string, typed: string): Promise<void> {
  const name = typed.trim();
  if (!name) return;
  if (id === slot.value.id)
    return step("Renaming", (work) => (name === work.name ? null : { work: { ...work, name } }));
  const saved = await load(id);
  if ((await save(saved.slot, { ...saved.work, name })) === "stale") await rename(id, name);
}

export async function duplicate(id: string, thumbnail?: string): Promise<void> {
  const work = await workById(id);
  await save({ id: newId(), thumbnail }, { ...work, name: await uniqueName(`${work.name} copy`) });
}

export async function deleteWork(id: string): Promise<void> {
  // Work that fails to load can still be deleted.
  const saved = await load(id).catch(() => null);
  await remove(id);
  if (!saved) return;
  deleted.value = [...deleted.value.filter((each) => each.slot.id !== id), saved];
  const checkIfRestored = async (): Promise<void> => {
    if (!deleted.value.includes(saved) || !(await storedLabel(id))) return;
    deleted.value = deleted.value.filter((each) => each !== saved);
    notify(`“${saved.work.name}” is open in another tab, so it is kept.`);
  };
  setTimeout(() => void checkIfRestored(), OTHER_TABS_MS);
}

export async function restore(saved: SavedWork): Promise<void> {
  deleted.value = deleted.value.filter((each) => each !== saved);
  await save(saved.slot, saved.work);
}
