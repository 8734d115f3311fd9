// A frame-by-frame preview of the sequence that an export would hold.

import { computed, effect, signal, untracked } from "@preact/signals";
import { Engine } from "../engine/engine";
import { problemsOf } from "../engine/failures";
import type { Picture, SequenceInfo, ProblemInfo } from "../engine/protocol";
import { picture, pictureOf, slot, viewedLevel, work } from "./workspace";
import { isChosen, orderFor, sequencePosition } from "./orders";
import { asTask } from "./tasks";

export const isSequenceShown = signal(false);
export const isSequenceRunning = signal(false);
export const sequenceLength = signal<SequenceInfo | null>(null);
export const sequenceIndex = signal(0);
const sequencePicture = signal<Picture | null>(null);
export const sequenceProblems = signal<ProblemInfo[]>([]);
export const shownPicture = computed(() => sequencePicture.value ?? picture.value);
const followsView = computed(() => isChosen("frames"));

/** Draws the frame whenever `sequenceIndex` changes, skipping those that are passed during a draw. */
function follow(engine: Engine): () => void {
  let isDrawing = false;
  const draw = async (): Promise<void> => {
    isDrawing = true;
    for (let drawn = -1; drawn !== sequenceIndex.peek();) {
      const index = (drawn = sequenceIndex.peek());
      sequencePicture.value = pictureOf(
        await asTask("Finding the frame", (task) => task.start(() => engine).ask("reelFrame", { index })),
      );
    }
    isDrawing = false;
  };
  return sequenceIndex.subscribe(() => {
    if (!isDrawing) draw().catch(fail);
  });
}

function fail(error: unknown): void {
  const problems = problemsOf(error);
  if (problems.length > 0) sequenceProblems.value = problems;
}

async function loadSequence(engine: Engine): Promise<() => void> {
  const [order, from] = await orderFor("gif");
  await engine.open(from.files);
  const { done } = await asTask("Making the sequence", (task) => task.start(() => engine).ask("reel", { order }));
  sequenceLength.value = done;
  sequenceIndex.value = Math.min(sequenceIndex.value, done.count - 1);
  return follow(engine);
}

effect(() => {
  void slot.value;
  isSequenceShown.value = false;
});

effect(() => {
  if (!isSequenceShown.value) {
    isSequenceRunning.value = false;
    sequencePicture.value = sequenceLength.value = null;
    sequenceIndex.value = 0;
    return;
  }
  void [work.value, followsView.value, viewedLevel.value];
  sequenceProblems.value = [];
  const engine = new Engine();
  const following = untracked(() => loadSequence(engine)).catch(fail);
  return () => {
    engine.stop();
    void following.then((unfollow) => unfollow?.());
  };
});

effect(() => {
  const length = sequenceLength.value;
  sequencePosition.value = length && { index: sequenceIndex.value, length };
});

effect(() => {
  const length = sequenceLength.value;
  if (!isSequenceRunning.value || !length) return;
  const timer = setInterval(() => (sequenceIndex.value = (sequenceIndex.value + 1) % length.count), 1000 / length.fps);
  return () => clearInterval(timer);
});
