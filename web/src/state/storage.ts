// Work that is kept in the browser. Every later release must open what this one stores: see docs/page.md.

import { signal } from "@preact/signals";
import { createStore, delMany, get, keys, getMany, promisifyRequest } from "idb-keyval";
import { Failure } from "../engine/failures";
import type { Picture } from "../engine/protocol";
import { thumbnailOf } from "../sheet/colours";
import { tell } from "./notices";
import { titleOf, type Work } from "./work";

/** It is stored apart from the files, so that a list need not load them. */
export interface Label {
  version: number;
  id: string;
  title: string;
  savedAt: number;
  /** New at each save, so that a tab can tell that another has saved since. */
  revision: string;
  thumbnail?: string;
}

/** Where one piece of work is kept. */
export interface Slot {
  id: string;
  revision?: string;
}

interface Unsaved {
  work: Work;
  picture: Picture | null;
}

const VERSION = 1;
/** A starter that nobody has changed is not worth a place in the list, so all of them share this slot. */
export const UNTOUCHED = "untouched";
const LABEL = "label:";
const WORK = "work:";
/** Each tab comes back to its own work. */
const TAB_KEY = "sheetcast:work";

const store = createStore("sheetcast", "works");
const unsaved = new Map<Slot, Unsaved>();
export const saving = signal<"saved" | "saving" | "failed">("saved");

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

async function write(slot: Slot, { work, picture }: Unsaved): Promise<void> {
  const revision = newId();
  await store("readwrite", (records) => {
    const stored = records.get(LABEL + slot.id) as IDBRequest<Label | undefined>;
    stored.onsuccess = () => {
      if (slot.id !== UNTOUCHED && stored.result && stored.result.revision !== slot.revision) {
        slot.id = newId();
        tell("Another tab has changed this work too. Both are kept, under Your work.");
      }
      const label: Label = { version: VERSION, id: slot.id, title: titleOf(work), savedAt: Date.now(), revision };
      if (picture && slot.id !== UNTOUCHED) label.thumbnail = thumbnailOf(picture);
      records.put(label, LABEL + slot.id);
      records.put(work, WORK + slot.id);
    };
    return promisifyRequest(records.transaction);
  });
  slot.revision = revision;
  sessionStorage.setItem(TAB_KEY, slot.id);
}

async function writeAll(): Promise<void> {
  saving.value = "saving";
  try {
    for (const [slot, state] of unsaved) {
      await write(slot, state);
      // A newer edit goes to the back of the line.
      const newest = unsaved.get(slot);
      unsaved.delete(slot);
      if (newest && newest !== state) unsaved.set(slot, newest);
    }
    saving.value = "saved";
  } catch {
    saving.value = "failed";
  }
}

export function save(slot: Slot, work: Work, picture: Picture | null): void {
  unsaved.set(slot, { work, picture });
  if (saving.value !== "saving") void writeAll();
}

/** Whether closing the page would lose something. */
export function hasUnsavedWork(): boolean {
  return [...unsaved.keys()].some((slot) => slot.id !== UNTOUCHED);
}

/** The newest first. */
export async function labels(): Promise<Label[]> {
  const labelKeys = (await keys<string>(store)).filter((key) => key.startsWith(LABEL));
  const found = await getMany<Label>(labelKeys, store);
  return found.filter((label) => label !== undefined).sort((one, other) => other.savedAt - one.savedAt);
}

export async function load({ id, title, version, revision }: Label): Promise<[Slot, Work]> {
  if (version > VERSION) throw Failure.of(`${title} was kept by a newer sheetcast`, "open the newer sheetcast.html");
  const work = await get<Work>(WORK + id, store);
  if (!work) throw Failure.of(`${title} is no longer in this browser`, "it may have been deleted in another tab");
  return [{ id, revision }, work];
}

export async function lastLabel(): Promise<Label | undefined> {
  const all = await labels();
  return all.find((label) => label.id === sessionStorage.getItem(TAB_KEY)) ?? all[0];
}

export function remove(id: string): Promise<void> {
  return delMany([LABEL + id, WORK + id], store);
}
