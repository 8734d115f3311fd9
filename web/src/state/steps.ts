// Every change to the open work. A step is proposed, read and saved, and only then shown, so one that fails changes
// nothing. If another tab has saved the work meanwhile, the step is made again on top of that.

import { batch } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Trouble } from "../engine/protocol";
import { askForPersistence, setBookmark } from "./browser";
import {
  currentSight,
  FIRST_SIGHT,
  openWork,
  progress,
  read,
  recover,
  sheet,
  show,
  slot,
  turns,
  withLiveEngine,
  work,
  type Reading,
} from "./desk";
import { future, past, record, recordTravel } from "./history";
import { complain, tell } from "./notices";
import { load, save, storedLabel, unsaved } from "./storage";
import { hasSameLevel, type Work } from "./work";

export interface Proposal {
  work: Work;
  /** The sheet to show, if it is another. */
  sheetName?: string;
  /** Steps with the same gesture are undone together. */
  gesture?: object;
  /** What becomes of a game in progress. Usually a new one starts from where the player stands. */
  game?: "kept" | "restarted";
  /** Whether a problem that the new work has is a reason to refuse the step. */
  refuses?: (problem: Trouble) => boolean;
  /** Called as the new work is shown. */
  onShown?: (before: Work) => void;
  /** It is an undo or a redo, which makes no step of its own. */
  isTravel?: boolean;
}

/** Gives null if there is nothing to change. It may be called twice. */
export type Proposer = (work: Work, engine: Engine) => Proposal | null | Promise<Proposal | null>;

async function readIfNeeded(engine: Engine, proposal: Proposal): Promise<Reading | null> {
  if (hasSameLevel(proposal.work, openWork())) return null;
  const sight = proposal.game === "restarted" ? FIRST_SIGHT : currentSight();
  const reading = await read(engine, proposal.work, { ...sight, sheetName: proposal.sheetName ?? sight.sheetName });
  const faults = reading.report.problems.filter((problem) => proposal.refuses?.(problem));
  if (faults.length > 0) throw new Failure(faults);
  return reading;
}

function commit(proposal: Proposal, reading: Reading | null): void {
  const [before, shown] = [openWork(), sheet.value];
  const isResumed = reading?.picture && reading.sight.isInPlay && proposal.game !== "kept";
  if (isResumed && progress.value === "playing") {
    tell("The level has changed, so a new game starts from where you stand.");
  }
  // A map that has a problem is not found, and its range must not vanish while that is mended.
  if (reading?.sheet && reading.sheet.view.name === shown?.view.name) reading.sheet.range ??= shown.range;
  batch(() => {
    if (!proposal.isTravel) record({ work: before, sheetName: shown?.view.name }, proposal.gesture);
    work.value = proposal.work;
    if (reading) show(reading, proposal.game === "kept");
    proposal.onShown?.(before);
  });
}

/** Takes up what another tab has made of the open work, or keeps the work if one has deleted it. It needs a turn. */
export async function catchUp(): Promise<void> {
  const own = slot.value;
  if (!own.revision || unsaved.value.has(own.id)) return;
  const label = await storedLabel(own.id);
  if (!label) {
    await save(own, openWork());
    return tell(`“${openWork().name}” was deleted in another tab. It is open in this one, so it is kept.`);
  }
  if (label.revision === own.revision) return;
  const newer = await load(own.id);
  const reading = await withLiveEngine("Reading another tab's changes", (engine) => readIfNeeded(engine, newer));
  Object.assign(own, newer.slot);
  commit({ work: newer.work }, reading);
}

export function step(label: string, propose: Proposer): Promise<void> {
  return turns.add(async () => {
    for (;;) {
      const [proposal, reading] = await withLiveEngine(label, async (engine) => {
        const proposal = await propose(openWork(), engine);
        return [proposal, proposal && (await readIfNeeded(engine, proposal))] as const;
      });
      if (!proposal) return recover();
      const outcome = await save(slot.value, proposal.work, reading?.thumbnail);
      if (outcome === "saved") {
        setBookmark({ id: slot.value.id });
        void askForPersistence();
      }
      if (outcome !== "stale") return commit(proposal, reading);
      await recover();
      await catchUp();
    }
  });
}

/** As `step`, for one whose failure is shown in a dialog. */
export function attempt(label: string, propose: Proposer): Promise<void> {
  return step(label, propose).catch((error) => complain(`${label} did not work`, error));
}

/** The open work, once every step that has been asked for is made, in this tab or another. */
export function settledWork(): Promise<Work> {
  return turns.add(() => catchUp().then(openWork));
}

function travel(label: string, from: typeof past, to: typeof past): Promise<void> {
  return attempt(label, () => {
    const snapshot = from.value.at(-1);
    return snapshot ? { ...snapshot, isTravel: true, onShown: (left) => recordTravel(from, to, left) } : null;
  });
}

export const undo = (): Promise<void> => travel("Undoing", past, future);
export const redo = (): Promise<void> => travel("Redoing", future, past);
