// Every change to the open work. A step is proposed, read and saved, and only then shown, so one that fails changes
// nothing. If another tab has saved the work meanwhile, the step is retried on top of that version.

import { batch } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { ProblemInfo } from "../engine/protocol";
import { askForPersistence, setBookmark } from "./browser";
import {
  currentViewState,
  INITIAL_VIEW_STATE,
  currentWork,
  isInTurns,
  playState,
  read,
  recover,
  sheet,
  show,
  slot,
  engineQueue,
  withLiveEngine,
  work,
  type ReadResult,
} from "./workspace";
import { redoStack, undoStack, record, recordUndoRedo, type Snapshot } from "./history";
import { showError, notify } from "./notices";
import { load, save, storedLabel, unsaved } from "./storage";
import { hasSameLevel, type Work } from "./work";

export interface Proposal {
  work: Work;
  /** The sheet to switch to, if any. */
  sheetName?: string;
  /** Steps with the same gesture are undone together. */
  gesture?: object;
  /** What happens to a game in progress. By default, a new one starts from the player's position. */
  game?: "kept" | "restarted";
  /** Whether this error in the new work should reject the step. */
  rejects?: (problem: ProblemInfo) => boolean;
  /** Called as the new work is shown. */
  onShown?: (before: Work) => void;
  /** An undo or a redo, which is not itself recorded as an undo step. */
  isUndoRedo?: boolean;
}

/** Returns null if there is nothing to change. It is called again if the step is retried. */
export type Proposer = (work: Work, engine: Engine) => Proposal | null | Promise<Proposal | null>;

async function readIfNeeded(engine: Engine, proposal: Proposal): Promise<ReadResult | null> {
  if (hasSameLevel(proposal.work, currentWork())) return null;
  const viewState =
    proposal.game === "restarted" ? { ...INITIAL_VIEW_STATE, isInTurns: isInTurns.value } : currentViewState();
  const result = await read(engine, proposal.work, {
    ...viewState,
    sheetName: proposal.sheetName ?? viewState.sheetName,
  });
  const faults = result.report.problems.filter((problem) => proposal.rejects?.(problem));
  if (faults.length > 0) throw new Failure(faults);
  return result;
}

function commit(proposal: Proposal, result: ReadResult | null): void {
  const [before, shown] = [currentWork(), sheet.value];
  const isResumed =
    result?.picture && !result.picture.isContinued && result.viewState.isInPlay && proposal.game !== "kept";
  if (isResumed && playState.value === "playing") {
    notify("The level has changed, so a new game starts from where you stand, with nothing collected.");
  }
  // A map with an error has no detected range, so keep the old range while the user fixes it.
  if (result?.sheet && result.sheet.view.name === shown?.view.name) result.sheet.range ??= shown.range;
  batch(() => {
    if (!proposal.isUndoRedo) record({ work: before, sheetName: shown?.view.name }, proposal.gesture);
    work.value = proposal.work;
    if (result) show(result, proposal.game === "kept");
    proposal.onShown?.(before);
  });
}

/** Loads another tab's changes to the open work, or saves it again if deleted. Call only on `engineQueue`. */
export async function syncFromStorage(): Promise<void> {
  const currentSlot = slot.value;
  if (!currentSlot.revision || unsaved.value.has(currentSlot.id)) return;
  const label = await storedLabel(currentSlot.id);
  if (!label) {
    await save(currentSlot, currentWork());
    return notify(`“${currentWork().name}” was deleted in another tab. It is open in this one, so it is kept.`);
  }
  if (label.revision === currentSlot.revision) return;
  const newer = await load(currentSlot.id);
  const result = await withLiveEngine("Reading another tab's changes", (engine) => readIfNeeded(engine, newer));
  Object.assign(currentSlot, newer.slot);
  commit({ work: newer.work }, result);
}

export function step(label: string, propose: Proposer): Promise<void> {
  return engineQueue.add(async () => {
    for (;;) {
      const [proposal, result] = await withLiveEngine(label, async (engine) => {
        const proposal = await propose(currentWork(), engine);
        return [proposal, proposal && (await readIfNeeded(engine, proposal))] as const;
      });
      if (!proposal) return recover();
      const outcome = await save(slot.value, proposal.work, result?.thumbnail);
      if (outcome === "saved") {
        setBookmark({ id: slot.value.id });
        void askForPersistence();
      }
      if (outcome !== "stale") return commit(proposal, result);
      await recover();
      await syncFromStorage();
    }
  });
}

/** Like `step`, but shows a failure in a dialog. */
export function tryStep(label: string, propose: Proposer, title = `${label} did not work`): Promise<void> {
  return step(label, propose).catch((error) => showError(title, error));
}

/** The open work, after all queued steps and any other tab's saved changes. */
export function settledWork(): Promise<Work> {
  return engineQueue.add(() => syncFromStorage().then(currentWork));
}

function undoOrRedo(label: string, from: typeof undoStack, to: typeof undoStack): Promise<void> {
  return tryStep(label, () => {
    const snapshot = from.value.at(-1);
    return snapshot
      ? { ...snapshot, isUndoRedo: true, onShown: (previous) => recordUndoRedo(from, to, previous) }
      : null;
  });
}

/** The lesson's form hides the sheet, so a step that changed the sheet is not undone from there. */
export function isLessonStep(snapshot: Snapshot | undefined): boolean {
  return snapshot !== undefined && work.value !== null && hasSameLevel(snapshot.work, work.value);
}

export const undo = (): Promise<void> => undoOrRedo("Undoing", undoStack, redoStack);
export const redo = (): Promise<void> => undoOrRedo("Redoing", redoStack, undoStack);
