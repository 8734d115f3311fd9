// Messages for the user: toasts, error dialogs, and confirmations before a download.

import { signal } from "@preact/signals";
import { problemsOf } from "../engine/failures";
import type { Listing, Note, ProblemInfo } from "../engine/protocol";

export interface Action {
  label: string;
  act: () => void;
}

export interface Prompt {
  title: string;
  problems?: ProblemInfo[];
  warnings?: Note[];
  listing?: Listing | null;
  /** The first action is the default, which Enter chooses. */
  actions: Action[];
}

/** Long enough to read a notice slowly. */
const NOTICE_MS = { min: 4000, perCharacter: 50 };
/** More would cover the sheet. */
const MAX_NOTICES = 2;

export const notices = signal<string[]>([]);
/** The queue of dialogs. Only the first is shown. */
export const prompts = signal<Prompt[]>([]);

export function dismiss(text: string): void {
  notices.value = notices.value.filter((each) => each !== text);
}

export function notify(text: string): void {
  if (notices.value.includes(text)) return;
  notices.value = [...notices.value, text].slice(-MAX_NOTICES);
  setTimeout(() => dismiss(text), NOTICE_MS.min + text.length * NOTICE_MS.perCharacter);
}

export function prompt(next: Prompt): void {
  prompts.value = [...prompts.value, next];
}

/** An action that only closes its dialog. */
export function closeAction(label: string): Action {
  return { label, act: () => undefined };
}

export function showError(title: string, error: unknown, actions: Action[] = []): void {
  const problems = problemsOf(error);
  const firstCause = (all: ProblemInfo[] = []): string => JSON.stringify(all[0]?.cause ?? []);
  const isRepeat = prompts.value.some(
    (each) => each.title === title && firstCause(each.problems) === firstCause(problems),
  );
  if (problems.length > 0 && !isRepeat) prompt({ title, problems, actions: [closeAction("OK"), ...actions] });
}
