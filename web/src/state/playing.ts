// The live game: sends keys, and fetches one picture per animation frame.

import { effect, signal } from "@preact/signals";
import {
  currentViewState,
  gameId,
  hasPicture,
  isGame,
  isInTurns,
  kind,
  liveEngine,
  updateView,
  picture,
  pictureOf,
  playState,
  read,
  show,
} from "./workspace";
import { saveScore } from "./editing";
import { levelOf } from "./viewing";

const TICK_MS = 1000 / 60;
/** After a stall the game goes on from where it was, and does not rush to catch up. */
const MAX_TICKS_A_FRAME = 6;
/** Walking, turning and firing go on while their key is down. */
const REPEATING_KEYS = "wasdzcf";

/** Whether the game clock runs. It is paused while the user draws. */
export const isRunning = signal(false);
export const isLifeRunning = signal(false);

const held = new Set<string>();
let pressed = "";
let isLooping = false;
let isStarting = false;
/** Groups the scores of one match game into one undo step. */
let scoreGesture = {};

effect(() => {
  void gameId.value;
  isLifeRunning.value = false;
  scoreGesture = {};
  // The key that starts a game is still held when that game is ready.
  if (!isStarting) pause();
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
    const isBusy = picture.value?.isBusy;
    // From above, the game drops a key that is already waiting, so quick taps are sent one at a time.
    const sent = isFromAbove() ? pressed.slice(0, isBusy ? 0 : 1) : pressed;
    const keys = sent || (isBusy ? "" : [...held].join(""));
    pressed = pressed.slice(sent.length);
    const [game, score] = [gameId.value, picture.value?.numbers.score];
    const frame = pictureOf(await liveEngine().ask("play", { keys, ticks: Math.min(due, MAX_TICKS_A_FRAME) }));
    if (game !== gameId.value) continue;
    picture.value = frame;
    if (frame.isAsking) {
      pressed = "";
      pause();
    }
    if (kind.value === "match" && frame.numbers.score !== score) void saveScore(frame.numbers.score ?? 0, scoreGesture);
  }
}

async function loop(): Promise<void> {
  if (isLooping) return;
  isLooping = true;
  if (playState.value === "unplayed" && kind.value !== "life") {
    // The picture gains the weapon and the counters.
    isStarting = true;
    await updateView("Starting the game", async (work, engine) => {
      show(await read(engine, work, { ...currentViewState(), isInPlay: true }));
    });
    isStarting = false;
  }
  playState.value = "playing";
  const engine = liveEngine();
  await playFrames().catch(async (error: Error) => {
    pause();
    isLifeRunning.value = false;
    if (engine === liveEngine()) await updateView("Playing", () => Promise.reject(error));
  });
  isLooping = false;
}

export function canPlay(): boolean {
  return hasPicture.value && kind.value !== "picture";
}

/** In a turn-based game, a held key repeats at the keyboard's rate, not at the frame rate. */
export function takesTurns(): boolean {
  return "turn" in (picture.value?.numbers ?? {});
}

/** A game that is seen from above reports no heading. */
export function isFromAbove(): boolean {
  return isGame.value && !("heading" in (picture.value?.numbers ?? {}));
}

/** A key that repeats because it is held must not pile up. */
export function repeat(key: string): void {
  if (pressed === "") press(key);
}

/** `key` is one of the library's key letters, not a DOM key code. */
export function press(key: string): void {
  if (!canPlay()) return;
  pressed += key;
  // A new game may have started while the loop was running.
  if (isLooping && !isStarting) playState.value = "playing";
  if (kind.value === "life") {
    isLifeRunning.value = key === " " && !isLifeRunning.value;
  } else if (kind.value !== "match") {
    isRunning.value = true;
    if (REPEATING_KEYS.includes(key) && !takesTurns()) held.add(key);
  }
  void loop();
}

/** Answers the question that is being asked. */
export async function answer(text: string): Promise<void> {
  const game = gameId.value;
  await updateView("Answering", async (_, engine) => {
    const frame = pictureOf(await engine.ask("answer", { text }));
    if (game === gameId.value) picture.value = frame;
  });
  isRunning.value = true;
  void loop();
}

export function release(key: string): void {
  held.delete(key);
}

export function pause(): void {
  held.clear();
  isRunning.value = false;
}

/** The game starts on the level whose sheet is in view. */
export function restart(inTurns = isInTurns.value): Promise<void> {
  pause();
  isLifeRunning.value = false;
  return updateView("Starting again", async (work, engine) => {
    const viewState = currentViewState();
    const level = levelOf(viewState.sheetName ?? "");
    show(
      await read(engine, work, {
        ...viewState,
        level: level === undefined ? viewState.level : level,
        isInPlay: false,
        isInTurns: inTurns,
        generation: 0,
      }),
    );
  });
}
