// The sequence that an export would hold, to be looked at frame by frame.

import { computed, effect, signal, untracked } from "@preact/signals";
import { Engine } from "../engine/engine";
import { troublesOf } from "../engine/failures";
import type { Picture, ReelLength, Trouble } from "../engine/protocol";
import { picture, pictureOf, slot, viewedLevel, work } from "./desk";
import { isChosen, orderFor, reelPosition } from "./orders";
import { asTask } from "./tasks";

export const isReelShown = signal(false);
export const isReelRunning = signal(false);
export const reelLength = signal<ReelLength | null>(null);
export const reelIndex = signal(0);
const reelPicture = signal<Picture | null>(null);
export const reelTroubles = signal<Trouble[]>([]);
export const shownPicture = computed(() => reelPicture.value ?? picture.value);
const isOfView = computed(() => isChosen("frames"));

/** Draws the wanted frame each time it changes, skipping those that are passed while one is drawn. */
function follow(engine: Engine): () => void {
  let isDrawing = false;
  const draw = async (): Promise<void> => {
    isDrawing = true;
    for (let drawn = -1; drawn !== reelIndex.peek();) {
      const index = (drawn = reelIndex.peek());
      reelPicture.value = pictureOf(
        await asTask("Finding the frame", (task) => task.start(() => engine).ask("reelFrame", { index })),
      );
    }
    isDrawing = false;
  };
  return reelIndex.subscribe(() => {
    if (!isDrawing) draw().catch(fail);
  });
}

function fail(error: unknown): void {
  const troubles = troublesOf(error);
  if (troubles.length > 0) reelTroubles.value = troubles;
}

async function wind(engine: Engine): Promise<() => void> {
  const [order, from] = await orderFor("gif");
  await engine.open(from.files);
  const { done } = await asTask("Making the sequence", (task) => task.start(() => engine).ask("reel", { order }));
  reelLength.value = done;
  reelIndex.value = Math.min(reelIndex.value, done.count - 1);
  return follow(engine);
}

effect(() => {
  void slot.value;
  isReelShown.value = false;
});

effect(() => {
  if (!isReelShown.value) {
    isReelRunning.value = false;
    reelPicture.value = reelLength.value = null;
    reelIndex.value = 0;
    return;
  }
  void [work.value, isOfView.value, viewedLevel.value];
  reelTroubles.value = [];
  const engine = new Engine();
  const following = untracked(() => wind(engine)).catch(fail);
  return () => {
    engine.stop();
    void following.then((unfollow) => unfollow?.());
  };
});

effect(() => {
  const length = reelLength.value;
  reelPosition.value = length && { index: reelIndex.value, length };
});

effect(() => {
  const length = reelLength.value;
  if (!isReelRunning.value || !length) return;
  const timer = setInterval(() => (reelIndex.value = (reelIndex.value + 1) % length.count), 1000 / length.fps);
  return () => clearInterval(timer);
});
