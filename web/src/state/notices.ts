// What the page has to tell: passing notices, failures, and work that takes a while.

import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { troublesOf } from "../engine/failures";
import type { Trouble } from "../engine/protocol";

export interface Action {
  label: string;
  act: () => void;
}

export interface Complaint {
  title: string;
  troubles: Trouble[];
  actions: Action[];
}

export interface Task {
  label: string;
  progress?: [done: number, total: number];
  cancel: () => void;
}

/** Long enough to read it slowly. */
const NOTICE_MS = { least: 4000, perCharacter: 50 };
/** Anything quicker is over before a progress bar could be read. */
const PATIENCE_MS = 400;

export const notice = signal<string | null>(null);
export const complaint = signal<Complaint | null>(null);
export const task = signal<Task | null>(null);

export function dismiss(text: string): void {
  if (notice.value === text) notice.value = null;
}

export function tell(text: string): void {
  if (notice.value === text) return;
  notice.value = text;
  setTimeout(() => dismiss(text), NOTICE_MS.least + text.length * NOTICE_MS.perCharacter);
}

export function complain(title: string, error: unknown, actions: Action[] = []): void {
  const troubles = troublesOf(error);
  if (troubles.length > 0) complaint.value = { title, troubles, actions };
}

/** Shows progress, and a way to cancel, if the work keeps an engine for long. */
export async function asTask<T>(label: string, engine: Engine, work: () => Promise<T>): Promise<T> {
  const cancel = (): void => engine.stop();
  const isShown = (): boolean => task.value?.cancel === cancel;
  const timer = setTimeout(() => (task.value = { label, cancel }), PATIENCE_MS);
  engine.onProgress = (...progress) => {
    if (isShown()) task.value = { label, cancel, progress };
  };
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    if (isShown()) task.value = null;
  }
}
