// The undo and redo stacks. Each entry is a snapshot of the whole work.

import { effect, signal } from "@preact/signals";
import { slot } from "./workspace";
import type { Work } from "./work";

export interface Snapshot {
  work: Work;
  sheetName?: string;
}

/** The oldest steps are dropped once their workbooks take this much memory. */
const MAX_BYTES = 200e6;

export const undoStack = signal<Snapshot[]>([]);
export const redoStack = signal<Snapshot[]>([]);
let lastGesture: object | undefined;

effect(() => {
  void slot.value;
  undoStack.value = [];
  redoStack.value = [];
  lastGesture = undefined;
});

function newestThatFit(steps: Snapshot[]): Snapshot[] {
  // Steps that change no cell share their input's bytes.
  const counted = new Set<unknown>();
  let bytes = 0;
  const lastDropped = steps.findLastIndex(({ work }) => {
    const input = work.files.get(work.input);
    bytes += counted.has(input) ? 0 : (input?.length ?? 0);
    counted.add(input);
    return bytes > MAX_BYTES;
  });
  return steps.slice(Math.min(lastDropped + 1, steps.length - 1));
}

/** The changes of one gesture, such as a stroke, are one step. */
export function record(before: Snapshot, gesture: object = {}): void {
  if (gesture !== lastGesture) undoStack.value = newestThatFit([...undoStack.value, before]);
  lastGesture = gesture;
  redoStack.value = [];
}

/** Pops the snapshot that was restored from `from`, and pushes the work that it replaced onto `to`. */
export function recordUndoRedo(from: typeof undoStack, to: typeof undoStack, previous: Work): void {
  to.value = [...to.value, { ...from.value.at(-1), work: previous }];
  from.value = from.value.slice(0, -1);
  lastGesture = undefined;
}
