// The open work, and what the library makes of it. Changes to it are made one at a time.

import { batch, computed, signal } from "@preact/signals";
import { Engine, type Answer } from "../engine/engine";
import type { Flags, Picture, Report, Shown } from "../engine/protocol";
import { Sheet } from "../sheet/sheet";
import { asTask, complain, notice, tell } from "./notices";
import { newId, save, UNTOUCHED, type Slot } from "./storage";
import { callOf, withFlags, type Work } from "./work";

export interface Reading {
  report: Report;
  sheet: Sheet | null;
  picture: Picture | null;
}

export interface Acceptance {
  /** The sheet to show, if it is another. */
  sheetName?: string;
  /** Only cells have changed, and they are to be read as before. */
  isEdit?: boolean;
}

/** How far the game has got. After an edit the player stays where they had walked to, in a new game. */
export type Progress = "unplayed" | "playing" | "resumed";

export const work = signal<Work | null>(null);
export const report = signal<Report | null>(null);
export const sheet = signal<Sheet | null>(null);
export const picture = signal<Picture | null>(null);
export const progress = signal<Progress>("unplayed");
/** New whenever other work is opened. */
export const slot = signal<Slot>({ id: UNTOUCHED });
export const kind = computed(() => report.value?.kind);

let engine: Engine;
let queue: Promise<unknown> = Promise.resolve();

export function liveEngine(): Engine {
  return engine;
}

export function pictureOf({ done, bytes }: Answer<Shown>): Picture {
  return { ...done, pixels: bytes };
}

/** Reads work whose files the engine has. */
export async function read(reader: Engine, from: Work, sheetName?: string, isInPlay = false): Promise<Reading> {
  const { done: report } = await reader.ask("read", { call: callOf(from), hasHud: isInPlay, keepsPlace: isInPlay });
  const names = report.sheets.map((tab) => tab.name);
  const wanted = [sheetName, report.sheet, report.problems[0]?.sheet, names[0]];
  const name = wanted.find((name) => typeof name === "string" && names.includes(name));
  const [frame, cells] = await Promise.all([
    report.hasPicture ? reader.ask("play", { keys: "", ticks: 0 }) : null,
    // A fault that keeps a sheet from being shown is in the report.
    typeof name === "string" ? reader.ask("show", { sheet: name }).catch(() => null) : null,
  ]);
  return { report, picture: frame && pictureOf(frame), sheet: cells && new Sheet(cells.done, cells.bytes) };
}

function show(next: Work, reading: Reading): void {
  work.value = next;
  report.value = reading.report;
  sheet.value = reading.sheet;
  picture.value = reading.picture;
}

/** Puts other work on the desk, with the engine that has read it. */
export function replace(reader: Engine, newSlot: Slot, next: Work, reading: Reading): void {
  engine?.stop();
  engine = reader;
  batch(() => {
    notice.value = null;
    slot.value = newSlot;
    progress.value = "unplayed";
    show(next, reading);
  });
  save(newSlot, next, reading.picture);
}

/** The flags that keep a reading as it was, if changed cells would be taken for something else. */
function flagsToKeep(old: Report, next: Report): Flags {
  const hasMoved = old.sheet && next.sheet && old.sheet !== next.sheet;
  if (!old.kind || (next.kind === old.kind && !hasMoved)) return {};
  // Nothing but its range says where an emptied board is.
  const range = old.kind === "life" && old.range;
  return { as: old.kind, ...(old.sheet && { sheet: old.sheet }), ...(range && { range }) };
}

/** Reads a new state of the work, whose files the engine has, and keeps it. */
export async function accept(changed: Work, { sheetName, isEdit }: Acceptance = {}): Promise<void> {
  const isInPlay = progress.value !== "unplayed" && kind.value !== "life";
  const readIt = (work: Work): Promise<Reading> => read(engine, work, sheetName ?? sheet.value?.view.name, isInPlay);
  let next = changed;
  let reading = await readIt(next);
  const flags = isEdit && report.value ? flagsToKeep(report.value, reading.report) : {};
  if (flags.as && report.value?.hasPicture) {
    next = withFlags(changed, flags);
    reading = await readIt(next);
  }
  if (isEdit && reading.sheet) reading.sheet.range ??= sheet.value?.range ?? null;
  if (isInPlay && progress.value === "playing" && next !== work.value) {
    tell("The level has changed, so a new game starts from where you stand.");
  }
  if (next !== work.value) {
    if (slot.value.id === UNTOUCHED) slot.value.id = newId();
    save(slot.value, next, reading.picture);
  }
  batch(() => {
    progress.value = isInPlay ? "resumed" : "unplayed";
    show(next, reading);
  });
}

/** Brings the engine back to the work as it was before a step that failed. */
async function recover(): Promise<void> {
  if (!work.value) return;
  if (engine.isStopped) engine = new Engine();
  await engine.open(work.value.files);
  await accept(work.value);
}

export function inTurn<T>(step: () => Promise<T>): Promise<T> {
  const result = queue.then(step);
  queue = result.catch(() => null);
  return result;
}

/** Runs a step on the open work, after those before it. If it fails, the work is as it was. */
export function change<T>(label: string, step: (work: Work, engine: Engine) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    const current = work.value;
    if (!current) throw new Error("nothing is open");
    try {
      return await asTask(label, engine, () => step(current, engine));
    } catch (error) {
      await recover();
      throw error;
    }
  });
}

/** As `change`, for a step whose failure is shown in a dialog. */
export function attempt(label: string, step: (work: Work, engine: Engine) => Promise<unknown>): Promise<void> {
  return change(label, step).then(
    () => undefined,
    (error) => complain(`${label} did not work`, error),
  );
}
