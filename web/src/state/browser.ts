// Browser state besides the work: what was last open, and whether storage is persistent.

import { signal } from "@preact/signals";
import type { Flags } from "../engine/protocol";
import { notify } from "./notices";

/** Saved work, or a starter that has not been changed and so is not stored. */
export type Bookmark = { id: string } | { starter: string; flags: Flags };

const BOOKMARK_KEY = "sheetcast:last";
const WARNED_KEY = "sheetcast:warned";

export const isPersistent = signal(false);
let hasAsked = false;

void navigator.storage?.persisted?.().then((answer) => (isPersistent.value = answer));

/** If storage is disabled, merely accessing `localStorage` throws. */
function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A reloaded tab reopens its own work, and a new tab opens the work that was used last. */
export function setBookmark(bookmark: Bookmark): void {
  tryStorage(() =>
    [sessionStorage, localStorage].forEach((storage) => storage.setItem(BOOKMARK_KEY, JSON.stringify(bookmark))),
  );
}

export function lastBookmark(): Bookmark | undefined {
  const text = tryStorage(() => sessionStorage.getItem(BOOKMARK_KEY) ?? localStorage.getItem(BOOKMARK_KEY));
  return text ? (JSON.parse(text) as Bookmark) : undefined;
}

/** Called on the first save. Firefox prompts the user, so this may take a long time. */
export async function askForPersistence(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  if (isPersistent.value || tryStorage(() => localStorage.getItem(WARNED_KEY))) return;
  tryStorage(() => localStorage.setItem(WARNED_KEY, "yes"));
  notify("Your work is saved in this browser, which may delete it. To be safe, save it to a file under Your work.");
}
