// The live game: keys in, and a frame out for each of the screen's.

import { effect, signal } from "@preact/signals";
import { accept, attempt, kind, liveEngine, picture, pictureOf, progress, report, work } from "./desk";

const TICK_MS = 1000 / 60;
/** After a stall the game goes on from where it was, and does not rush to catch up. */
const MOST_TICKS_A_FRAME = 6;
/** Walking, turning and firing go on while their key is down. */
const REPEATING_KEYS = "wasdzcf";

/** Whether the game's time passes. It stands still while the user draws. */
export const isRunning = signal(false);
export const isLifeRunning = signal(false);

const held = new Set<string>();
let pressed = "";
let isLooping = false;

// A changed workbook is a new game.
effect(() => {
  void work.value;
  pause();
  isLifeRunning.value = false;
});

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function playFrames(): Promise<void> {
  let clock = await nextFrame();
  while (isRunning.value || isLifeRunning.value || pressed || picture.value?.isBusy) {
    const now = await nextFrame();
    const due = Math.round((now - clock) / TICK_MS);
    if (due === 0) continue;
    clock += due * TICK_MS;
    // A held key is sent again only once its move is over, so that letting go stops at once.
    const keys = pressed || (picture.value?.isBusy ? "" : [...held].join(""));
    pressed = "";
    const engine = liveEngine();
    const frame = await engine.ask("play", { keys, ticks: Math.min(due, MOST_TICKS_A_FRAME) });
    if (engine === liveEngine()) picture.value = pictureOf(frame);
  }
}

async function loop(): Promise<void> {
  if (isLooping) return;
  isLooping = true;
  if (progress.value === "unplayed" && kind.value !== "life") {
    // The picture gains the weapon and the counters.
    progress.value = "resumed";
    await attempt("Starting the game", (work) => accept(work));
  }
  progress.value = "playing";
  const engine = liveEngine();
  await playFrames().catch(async (error: Error) => {
    pause();
    isLifeRunning.value = false;
    if (engine === liveEngine()) await attempt("Playing", () => Promise.reject(error));
  });
  isLooping = false;
}

export function canPlay(): boolean {
  return Boolean(report.value?.hasPicture) && kind.value !== "picture";
}

/** In a game of turns a held key repeats at the keyboard's own pace, and not at the screen's. */
export function takesTurns(): boolean {
  return "turn" in (picture.value?.numbers ?? {});
}

/** Takes one of the library's keys. */
export function press(key: string): void {
  if (!canPlay()) return;
  pressed += key;
  if (kind.value === "life") {
    isLifeRunning.value = key === " " && !isLifeRunning.value;
  } else if (kind.value !== "match") {
    isRunning.value = true;
    if (REPEATING_KEYS.includes(key) && !takesTurns()) held.add(key);
  }
  void loop();
}

export function release(key: string): void {
  held.delete(key);
}

export function pause(): void {
  held.clear();
  isRunning.value = false;
}

export function restart(): Promise<void> {
  pause();
  isLifeRunning.value = false;
  return attempt("Starting again", (work) => {
    progress.value = "unplayed";
    return accept(work);
  });
}
