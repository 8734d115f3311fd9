// Undo and redo. Each step is the whole work as it was.

import { effect, signal } from "@preact/signals";
import { accept, attempt, sheet, slot, work, type Acceptance } from "./desk";
import type { Work } from "./work";

interface Step {
  work: Work;
  sheetName?: string;
}

/** The oldest steps are dropped once their workbooks take this much memory. */
const MOST_BYTES = 200e6;

export const past = signal<Step[]>([]);
export const future = signal<Step[]>([]);
let lastGesture: object | undefined;

effect(() => {
  void slot.value;
  past.value = [];
  future.value = [];
});

function newestThatFit(steps: Step[]): Step[] {
  let bytes = 0;
  const lastDropped = steps.findLastIndex(
    ({ work }) => (bytes += work.files.get(work.input)?.length ?? 0) > MOST_BYTES,
  );
  return steps.slice(Math.min(lastDropped + 1, steps.length - 1));
}

/** Accepts new work as a step that can be undone. The changes of one gesture, such as a stroke, are one step. */
export async function commit(next: Work, gesture: object = {}, how?: Acceptance): Promise<void> {
  const before = work.value && { work: work.value, sheetName: sheet.value?.view.name };
  await accept(next, how);
  if (before && gesture !== lastGesture) past.value = newestThatFit([...past.value, before]);
  lastGesture = gesture;
  future.value = [];
}

function travel(label: string, from: typeof past, to: typeof past): Promise<void> {
  return attempt(label, async (current, engine) => {
    const step = from.value.at(-1);
    if (!step) return;
    await Promise.all([...step.work.files].map(([name, bytes]) => engine.ask("file", { name, isFirst: false }, bytes)));
    await accept(step.work, { sheetName: step.sheetName });
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { ...step, work: current }];
    lastGesture = undefined;
  });
}

export const undo = (): Promise<void> => travel("Undoing", past, future);
export const redo = (): Promise<void> => travel("Redoing", future, past);
