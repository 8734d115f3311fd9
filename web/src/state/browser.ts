// What the browser remembers besides the work: what was last open, and whether it has promised to keep things.

import { signal } from "@preact/signals";
import type { Flags } from "../engine/protocol";
import { notify } from "./notices";

/** Kept work, or a starter that has not been changed and so is not stored. */
export type Bookmark = { id: string } | { starter: string; flags: Flags };

const BOOKMARK_KEY = "sheetcast:last";
const WARNED_KEY = "sheetcast:warned";

export const isPersistent = signal(false);
let hasAsked = false;

void navigator.storage?.persisted?.().then((answer) => (isPersistent.value = answer));

/** A browser that keeps nothing throws as soon as its storage is named. */
function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Each tab comes back to its own work, and a new tab to that which was last in use. */
export function setBookmark(bookmark: Bookmark): void {
  tryStorage(() =>
    [sessionStorage, localStorage].forEach((storage) => storage.setItem(BOOKMARK_KEY, JSON.stringify(bookmark))),
  );
}

export function lastBookmark(): Bookmark | undefined {
  const text = tryStorage(() => sessionStorage.getItem(BOOKMARK_KEY) ?? localStorage.getItem(BOOKMARK_KEY));
  return text ? (JSON.parse(text) as Bookmark) : undefined;
}

/** For when there is first something to keep. Firefox asks the user, so the answer may be long in coming. */
export async function askForPersistence(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  if (isPersistent.value || tryStorage(() => localStorage.getItem(WARNED_KEY))) return;
  tryStorage(() => localStorage.setItem(WARNED_KEY, "yes"));
  notify("Your work is saved in this browser, which may delete it. To be safe, save it to a file under Your work.");
}
