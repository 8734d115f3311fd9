// What can be done to any piece of work in the list, whether or not it is open.

import { signal } from "@preact/signals";
import { slot } from "./desk";
import { tell } from "./notices";
import { settledWork, step } from "./steps";
import { freeName, load, newId, remove, save, storedLabel, type Kept } from "./storage";
import type { Work } from "./work";

/** Another tab that has the work open has stored it again by then. */
const OTHER_TABS_MS = 1000;

/** What was deleted in this tab, and can be brought back while it is open. */
export const deleted = signal<Kept[]>([]);

export async function workWith(id: string): Promise<Work> {
  return id === slot.value.id ? settledWork() : (await load(id)).work;
}

export async function rename(id: string, typed: string): Promise<void> {
  const name = typed.trim();
  if (!name) return;
  if (id === slot.value.id)
    return step("Renaming", (work) => (name === work.name ? null : { work: { ...work, name } }));
  const kept = await load(id);
  if ((await save(kept.slot, { ...kept.work, name })) === "stale") await rename(id, name);
}

export async function duplicate(id: string, thumbnail?: string): Promise<void> {
  const work = await workWith(id);
  await save({ id: newId(), thumbnail }, { ...work, name: await freeName(`${work.name} copy`) });
}

export async function erase(id: string): Promise<void> {
  // Work that cannot be loaded can be deleted all the same.
  const kept = await load(id).catch(() => null);
  await remove(id);
  if (!kept) return;
  deleted.value = [...deleted.value.filter((own) => own.slot.id !== id), kept];
  const noteReturn = async (): Promise<void> => {
    if (!deleted.value.includes(kept) || !(await storedLabel(id))) return;
    deleted.value = deleted.value.filter((own) => own !== kept);
    tell(`“${kept.work.name}” is open in another tab, so it is kept.`);
  };
  setTimeout(() => void noteReturn(), OTHER_TABS_MS);
}

export async function bringBack(kept: Kept): Promise<void> {
  deleted.value = deleted.value.filter((own) => own !== kept);
  await save(kept.slot, kept.work);
}
