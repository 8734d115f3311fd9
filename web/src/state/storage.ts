// Saved work, in IndexedDB. Every later release must open what this one stores: see docs/page.md.

import { signal } from "@preact/signals";
import { createStore, get, promisifyRequest } from "idb-keyval";
import { Failure } from "../engine/failures";
import type { Bytes, Description } from "../engine/protocol";
import { migrated, UNTOUCHED_STARTER, type WorkOfVersion1 } from "./migration";
import { notify } from "./notices";
import { descriptionOf, workFrom, type Work } from "./work";

/** A work's metadata. It is stored apart from the files, so that listing need not load them. */
export interface Label {
  version: number;
  id: string;
  title: string;
  savedAt: number;
  /** New at each save, so that a tab can tell that another has saved since. */
  revision: string;
  thumbnail?: string;
  questionCount?: number;
}

/** A work's storage record, as this tab last saw it. A starter has no revision until it is changed. */
export interface Slot {
  id: string;
  revision?: string;
  /** The files that are stored already, and need not be written again. */
  files?: Work["files"];
  thumbnail?: string;
}

export interface SavedWork {
  slot: Slot;
  work: Work;
  /** The level that was in view, if version 1 stored one. */
  level?: string;
}

/** "stale" means that another tab saved first, so nothing was written. */
export type Outcome = "saved" | "stale" | "failed";

/** Version 3 added `strokes`, which an earlier page would leave out. */
const VERSION = 3;
const labelKey = (id: string): string => `label:${id}`;
const workKey = (id: string): string => `work:${id}`;
const fileKey = (id: string, name: string): string => `file:${id}:${name}`;
const keysFrom = (start: string): IDBKeyRange => IDBKeyRange.bound(start, `${start}\uffff`);

const store = createStore("sheetcast", "works");
const otherTabs = new BroadcastChannel("sheetcast");

/** Work that the browser refused to store, by id. It is lost when the tab closes. */
export const unsaved = signal(new Map<string, SavedWork & { label: Label }>());
/** Incremented whenever any tab saves or deletes work. */
export const storeChanges = signal(0);

export function onOtherTabsChange(listener: () => void): void {
  const notice = (): void => {
    storeChanges.value++;
    listener();
  };
  otherTabs.addEventListener("message", notice);
  // A tab that was asleep may have missed the message.
  addEventListener("focus", notice);
}

function announceChange(): void {
  storeChanges.value++;
  otherTabs.postMessage(null);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function forgetUnsaved(id: string): void {
  if (unsaved.value.has(id)) unsaved.value = new Map([...unsaved.value].filter(([each]) => each !== id));
}

function put(records: IDBObjectStore, label: Label, work: Work, storedFiles?: Work["files"]): void {
  records.put(label, labelKey(label.id));
  records.put(descriptionOf(work), workKey(label.id));
  for (const name of storedFiles?.keys() ?? []) {
    if (!work.files.has(name)) records.delete(fileKey(label.id, name));
  }
  for (const [name, bytes] of work.files) {
    if (storedFiles?.get(name) !== bytes) records.put(bytes, fileKey(label.id, name));
  }
}

/** Compares the revision and writes in one transaction, so that of two tabs only one can succeed. */
async function write(slot: Slot, label: Label, work: Work): Promise<Outcome> {
  return store("readwrite", async (records): Promise<Outcome> => {
    const ended = promisifyRequest(records.transaction);
    let isStale = false;
    const stored = records.get(labelKey(slot.id)) as IDBRequest<Label | undefined>;
    stored.onsuccess = () => {
      isStale = stored.result !== undefined && stored.result.revision !== slot.revision;
      try {
        if (!isStale) put(records, label, work, stored.result && slot.files);
      } catch {
        records.transaction.abort();
      }
    };
    await ended;
    return isStale ? "stale" : "saved";
  });
}

export async function save(slot: Slot, work: Work, thumbnail = slot.thumbnail): Promise<Outcome> {
  const label: Label = {
    version: VERSION,
    id: slot.id,
    title: work.name,
    savedAt: Date.now(),
    revision: newId(),
    thumbnail,
    questionCount: work.questions.length,
  };
  const outcome = await write(slot, label, work).catch((): Outcome => "failed");
  if (outcome === "stale" && unsaved.value.has(slot.id)) {
    // The two tabs have diverged, so this tab's version is saved as separate work.
    notify(`Another tab changed “${work.name}” while this one could not save it. Both are under Your work.`);
    forgetUnsaved(slot.id);
    Object.assign(slot, { id: newId(), revision: undefined, files: undefined });
    return save(slot, work, thumbnail);
  }
  if (outcome === "saved") {
    Object.assign(slot, { revision: label.revision, files: work.files, thumbnail });
    forgetUnsaved(slot.id);
    announceChange();
  } else if (outcome === "failed") {
    slot.thumbnail = thumbnail;
    unsaved.value = new Map(unsaved.value).set(slot.id, { slot, work, label });
  }
  return outcome;
}

export function storedLabel(id: string): Promise<Label | undefined> {
  return get<Label>(labelKey(id), store);
}

/** All labels, newest first, including this tab's unsaved work. */
export async function labels(): Promise<Label[]> {
  const all = async (): Promise<Label[]> =>
    store("readonly", (records) => promisifyRequest(records.getAll(keysFrom(labelKey(""))) as IDBRequest<Label[]>));
  // A browser may refuse all storage.
  const stored = await all().catch(() => []);
  return stored
    .filter(({ id }) => id !== UNTOUCHED_STARTER && !unsaved.value.has(id))
    .concat(Array.from(unsaved.value.values(), ({ label }) => label))
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** A name that no other work has. */
export async function uniqueName(wanted: string): Promise<string> {
  const taken = new Set((await labels()).map(({ title }) => title));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

export async function load(id: string): Promise<SavedWork> {
  const held = unsaved.value.get(id);
  if (held) return held;
  const [label, record, keys, contents] = await store("readonly", (records) =>
    Promise.all([
      promisifyRequest(records.get(labelKey(id)) as IDBRequest<Label | undefined>),
      promisifyRequest(records.get(workKey(id)) as IDBRequest<Description | WorkOfVersion1>),
      promisifyRequest(records.getAllKeys(keysFrom(fileKey(id, ""))) as IDBRequest<string[]>),
      promisifyRequest(records.getAll(keysFrom(fileKey(id, ""))) as IDBRequest<Bytes[]>),
    ]),
  );
  if (!label) throw Failure.of("it is no longer in this browser", "it may have been deleted in another tab");
  const { version, title, revision, thumbnail } = label;
  if (version > VERSION) throw Failure.of(`${title} was kept by a newer sheetcast`, "open the newer sheetcast.html");
  if (!("call" in record)) return { slot: { id, revision, thumbnail }, ...migrated(title, record) };
  const names = keys.map((key) => key.slice(fileKey(id, "").length));
  const files = new Map(contents.map((bytes, index) => [names[index] ?? "", bytes]));
  return { slot: { id, revision, files, thumbnail }, work: workFrom(record, files) };
}

export async function remove(id: string): Promise<void> {
  const isOnlyHere = unsaved.value.has(id) && !unsaved.value.get(id)?.slot.revision;
  if (!isOnlyHere) {
    await store("readwrite", (records) => {
      for (const key of [labelKey(id), workKey(id), keysFrom(fileKey(id, ""))]) records.delete(key);
      return promisifyRequest(records.transaction);
    });
  }
  forgetUnsaved(id);
  // Deleting may have freed enough space for the unsaved work.
  for (const { slot, work } of unsaved.value.values()) await save(slot, work);
  announceChange();
}
