// The open work, the library's report on it, and the view state. Only `steps.ts` changes the work.

import { batch, computed, signal } from "@preact/signals";
import { Engine, type Answer } from "../engine/engine";
import type { Picture, Report, FrameInfo } from "../engine/protocol";
import { thumbnailOf } from "../sheet/colours";
import { Sheet } from "../sheet/sheet";
import { showError, notices, notify } from "./notices";
import type { Slot } from "./storage";
import { asTask, Queue } from "./tasks";
import { callOf, hasSameLevel, type Work } from "./work";

/** Never saved. It affects a download only if the user ticks the box beside the button. */
export interface ViewState {
  sheetName?: string;
  /** The sheet of the level that the picture starts on, if that is not the work's first. */
  level: string | null;
  isInPlay: boolean;
  /** The game goes as its workbook will. */
  isInTurns: boolean;
  /** How far a Life board has been run. */
  generation: number;
}

export interface ReadResult {
  viewState: ViewState;
  report: Report;
  sheet: Sheet | null;
  picture: Picture | null;
  thumbnail?: string;
}

/** "resumed" is the new game that starts after an edit, with the player where they were. */
export type PlayState = "unplayed" | "playing" | "resumed";

export const INITIAL_VIEW_STATE: ViewState = { level: null, isInPlay: false, isInTurns: false, generation: 0 };
/** The number of seeds that the match game distinguishes. */
const SEEDS = 2 ** 26;

export const work = signal<Work | null>(null);
export const report = signal<Report | null>(null);
export const sheet = signal<Sheet | null>(null);
/** While the work has an error, this is the last good picture. */
export const picture = signal<Picture | null>(null);
export const playState = signal<PlayState>("unplayed");
export const viewedLevel = signal<string | null>(null);
export const isInTurns = signal(false);
/** Incremented whenever a new game replaces the old one. */
export const gameId = signal(0);
/** Replaced whenever other work is opened, so effects watch it to reset their state. */
export const slot = signal<Slot>({ id: "" });
export const kind = computed(() => report.value?.kind);
export const isGame = computed(() => ["grid", "segments", "tiles"].includes(kind.value ?? ""));
/** Whether the open game asks questions. */
export const hasOwnQuestions = computed(() => report.value?.facts.some(([name]) => name === "questions") ?? false);
export const hasPicture = computed(() => picture.value !== null);

/** Serialises everything that changes the work, or depends on what the live engine has loaded. */
export const engineQueue = new Queue();
let engine: Engine;
const lastRead = new WeakMap<Engine, Work>();

export function liveEngine(): Engine {
  return engine;
}

export function currentWork(): Work {
  if (!work.value) throw new Error("nothing is open");
  return work.value;
}

export function pictureOf({ done, bytes }: Answer<FrameInfo>): Picture {
  return { ...done, pixels: bytes };
}

export function currentViewState(): ViewState {
  // A game that is won has nowhere to go on from.
  const isInPlay = playState.value !== "unplayed" && kind.value !== "life" && !picture.value?.numbers.won;
  const generation = picture.value?.numbers.generation ?? 0;
  return {
    sheetName: sheet.value?.view.name,
    level: viewedLevel.value,
    isInPlay,
    isInTurns: isInTurns.value,
    generation,
  };
}

/** Loads work into an engine. The engine's running game is not affected. */
export async function load(
  reader: Engine,
  from: Work,
  { level, isInPlay, isInTurns, generation } = INITIAL_VIEW_STATE,
): Promise<Answer<Report>> {
  lastRead.set(reader, from);
  const view = { level, isInPlay, isInTurns, generation, seed: Math.floor(Math.random() * SEEDS) };
  const [, answer] = await Promise.all([reader.open(from.files), reader.ask("read", { call: callOf(from), view })]);
  return answer;
}

/** Like `load`, but also fetches the sheet and the pictures to display. */
export async function read(reader: Engine, from: Work, viewState: ViewState): Promise<ReadResult> {
  const { done: report, bytes } = await load(reader, from, viewState);
  const names = report.sheets.map((tab) => tab.name);
  const wanted = [viewState.sheetName, report.sheet, report.problems[0]?.sheet, names[0]];
  const name = wanted.find((name) => typeof name === "string" && names.includes(name));
  const [thumbnail, cells] = await Promise.all([
    reader.ask("thumbnail", {}),
    // If the sheet cannot be shown, the report already has the error.
    typeof name === "string" ? reader.ask("show", { sheet: name }).catch(() => null) : null,
  ]);
  return {
    viewState,
    report,
    sheet: cells && new Sheet(cells.done, cells.bytes),
    picture: report.picture && pictureOf({ done: report.picture, bytes }),
    thumbnail: thumbnail.done ? thumbnailOf(pictureOf({ ...thumbnail, done: thumbnail.done })) : undefined,
  };
}

/** Shows what the live engine has just read, and switches to its new game unless `keepsGame`. */
export function show(result: ReadResult, keepsGame = false): void {
  batch(() => {
    report.value = result.report;
    sheet.value = result.sheet;
    if (keepsGame || !result.picture) return;
    // If the engine has stopped, the next request reports it.
    engine.ask("accept", {}).catch(() => null);
    picture.value = result.picture;
    viewedLevel.value = result.viewState.level;
    isInTurns.value = result.viewState.isInTurns;
    const isRun = (result.picture.numbers.generation ?? 0) > 0;
    playState.value =
      isRun || result.picture.isContinued ? "playing" : result.viewState.isInPlay ? "resumed" : "unplayed";
    gameId.value++;
  });
}

/** Switches to other work, and makes the engine that read it the live one. */
export function replace(reader: Engine, newSlot: Slot, next: Work, result: ReadResult): void {
  engine?.stop();
  engine = reader;
  batch(() => {
    notices.value = [];
    slot.value = newSlot;
    work.value = next;
    picture.value = viewedLevel.value = null;
    playState.value = "unplayed";
    show(result);
  });
}

/** Reloads the open work into the live engine, after a failed step. */
export async function recover(): Promise<void> {
  const [current, last] = [currentWork(), lastRead.get(engine)];
  if (engine.isStopped) {
    engine = new Engine();
    if (playState.value === "playing") notify("That ended your game, so it starts again.");
    show(await read(engine, current, { ...currentViewState(), isInPlay: false, generation: 0 }));
  } else if (!last || !hasSameLevel(last, current)) {
    await load(engine, current, currentViewState());
  }
}

/** Runs `use` as a task, and reloads the open work if it fails. Call only from a job on `engineQueue`. */
export async function withLiveEngine<T>(label: string, use: (engine: Engine) => Promise<T>): Promise<T> {
  try {
    return await asTask(label, (task) => use(task.start(liveEngine)));
  } catch (error) {
    await recover();
    throw error;
  }
}

/** Queues a change to the view, not the work. A failure is shown in a dialog. */
export function updateView(label: string, use: (work: Work, engine: Engine) => Promise<unknown>): Promise<void> {
  return engineQueue
    .add(() => withLiveEngine(label, (engine) => use(currentWork(), engine)))
    .then(
      () => undefined,
      (error) => showError(`${label} did not work`, error),
    );
}
