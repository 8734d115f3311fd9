// Cell edits. They are shown optimistically, and sent to the library in batches.

import { effect, signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Ink, Stroke } from "../engine/protocol";
import { blockAddress, isIn, keyOf, cellAddress, parseAddress, sizeOf, type Block } from "../sheet/places";
import type { Edit, Sheet } from "../sheet/sheet";
import { engineQueue, liveEngine, load, report, sheet, slot } from "./workspace";
import { notify } from "./notices";
import { changesBetween, withFixedReading, withCorrectedReading } from "./reading";
import { shownName } from "./selection";
import { withSetting } from "./settings";
import { tryStep, type Proposer } from "./steps";
import { fileStem, withFlags, withInput, type Work } from "./work";

interface EditOptions {
  /** The drawing's new range, if the edits resize it. */
  range?: Block;
  /** If given, edits that would cause an error are refused, under this heading. */
  refusal?: string;
}

interface Batch extends EditOptions {
  sheetName: string;
  gesture: object;
  edits: Edit[];
}

/** The name of a text file's only sheet, once it is converted to a workbook. */
export const FIRST_SHEET = "Sheet1";

/** Preparing a larger sheet would hold up, for seconds, someone who only wants to play. */
const MAX_PREPARED_CELLS = 100_000;

/** Edits to the shown sheet that the library has not applied yet, by `keyOf` their cell. */
export const pendingEdits = signal(new Map<number, Edit>());
/** The queued batch that has not been sent yet, and so can take more edits. */
let waiting: Batch | null = null;
const warnedOfFormulas = new WeakSet<object>();

// A sheet's first stroke would be slow, so its slow part is done as soon as the sheet has been drawn.
effect(() => {
  void [slot.value, shownName.value];
  const shown = sheet.peek();
  const { width, height } = shown ? sizeOf(shown.used) : { width: 0, height: 0 };
  if (!shown?.isDrawing || width * height > MAX_PREPARED_CELLS) return;
  // The stroke itself reports any error.
  engineQueue.add(() => liveEngine().ask("prepare", { sheet: shown.view.name })).catch(() => null);
});

/** Fixes the work's reading, and converts its input to xlsx, the only format that can be edited in place. */
export async function editable(work: Work, engine: Engine): Promise<Work> {
  const fixed = await withFixedReading(work, engine);
  if (!fixed.reading && report.value?.problems.length === 0) {
    notify("This map's guesses cannot be locked, so an edit may change them. To prevent that, set its wall symbols.");
  }
  if (report.value?.isXlsx) return fixed;
  const wasText = report.value?.isText ?? false;
  const { done: isCopyOfCells, bytes } = await engine.ask("convert", {});
  let input = `${fileStem(work.name)}.xlsx`;
  while (work.files.has(input)) input = input.replace(/\.xlsx$/, " cells.xlsx");
  // These flags applied to the original file, not to its import, nor to the one level that is copied from a text.
  const chosen = isCopyOfCells && !wasText ? fixed : withFlags(fixed, { level: "", up: "" });
  const converted = { ...withInput(chosen, bytes, input), original: isCopyOfCells ? work.input : null };
  await load(engine, converted);
  return withFixedReading(converted, engine);
}

function strokeOf({ sheetName, edits }: Batch): Stroke {
  const numbers = new Map<Ink, number>();
  const numberOf = (ink: Ink): number => numbers.get(ink) ?? numbers.set(ink, numbers.size).size - 1;
  const cells = edits.map(({ row, col, ink }): [number, number, number] => [row, col, numberOf(ink)]);
  const inks = [...numbers.keys()].map(({ text, fill }) => ({ text, fill }));
  return { sheet: sheetName || FIRST_SHEET, inks, cells };
}

/** The library either writes a stroke into the workbook, or leaves it to wait with the others. */
async function withStroke(work: Work, batch: Batch, engine: Engine): Promise<[Work, hasFormulas: boolean]> {
  const [workbook, stroke] = [await editable(work, engine), strokeOf(batch)];
  const { done, bytes } = await engine.ask("change", { change: { cells: stroke } });
  const next = bytes.length > 0 ? withInput(workbook, bytes) : { ...workbook, strokes: [...workbook.strokes, stroke] };
  return [next, done.hasFormulas];
}

function warnIfOutsideRange(edits: Edit[]): void {
  const shown = sheet.value;
  if (!shown?.isDrawing || !shown.range) return;
  const { range } = shown;
  const isDrawn = ({ text, fill }: Ink): boolean =>
    text ? shown.view.brushes.some((brush) => brush.text === text) : Boolean(fill);
  if (edits.some((edit) => !isIn(range, edit) && isDrawn(edit.ink))) {
    notify(`What you drew is outside ${blockAddress(range)}, the part that is read. Resize it to take in more.`);
  }
}

/** Stores a new range in the setting that the user has set, and otherwise in the reading. */
async function withRange(work: Work, sheet: string, range: Block, engine: Engine): Promise<Work> {
  const { done: read } = await load(engine, work);
  const { done: changed } = await engine.ask("resize", { sheet, range: blockAddress(range) });
  let next = work;
  for (const [name, value = ""] of Object.entries(changed)) {
    const isSet = read.settings.some((setting) => setting.name === name && setting.value !== null);
    if (isSet) await load(engine, (next = await withSetting(next, name, value, engine)));
    if (!isSet || next.reading?.[name]) next = { ...next, reading: { ...next.reading, [name]: value } };
  }
  return next;
}

/** A setting that is typed on CONFIG overrides the guess. */
async function withTypedSettings(work: Work, engine: Engine): Promise<Work> {
  const changed = changesBetween(report.value, (await load(engine, work)).done);
  return Object.keys(changed).length > 0 ? withCorrectedReading(work, changed, engine) : work;
}

export function warnOfFormulas(): void {
  if (warnedOfFormulas.has(slot.value)) return;
  warnedOfFormulas.add(slot.value);
  notify("This workbook has formulas. They keep their old results until a spreadsheet program opens it.");
}

async function send(batch: Batch): Promise<void> {
  const propose: Proposer = async (work, engine) => {
    if (waiting === batch) waiting = null;
    const mustWork = batch.refusal !== undefined && report.value?.problems.length === 0;
    const [drawn, hasFormulas] = await withStroke(work, batch, engine);
    let next = drawn;
    if (batch.range) next = await withRange(next, batch.sheetName || FIRST_SHEET, batch.range, engine);
    if (batch.sheetName.trim().toUpperCase() === "CONFIG") next = await withTypedSettings(next, engine);
    const onShown = (): void => {
      warnIfOutsideRange(batch.edits);
      if (hasFormulas) warnOfFormulas();
    };
    return { work: next, gesture: batch.gesture, rejects: () => mustWork, onShown };
  };
  await tryStep("Changing the cells", propose, batch.refusal);
  const sent = new Set(batch.edits);
  pendingEdits.value = new Map([...pendingEdits.value].filter(([, edit]) => !sent.has(edit)));
}

/** Drops edits that change nothing, would overwrite a formula, or would be hidden by a merged cell. */
function effectiveEdits(shown: Sheet, edits: Edit[]): Edit[] {
  let skipNotice: string | undefined;
  // Of two edits to one cell, the later counts.
  const kept = [...new Map(edits.map((edit) => [keyOf(edit), edit])).values()].filter((edit) => {
    const look = shown.lookAt(edit);
    const isSame = look.text === edit.ink.text && (edit.ink.fill === null || (look.fill ?? "") === edit.ink.fill);
    if (isSame && !pendingEdits.value.has(keyOf(edit))) return false;
    if (look.isFormula) skipNotice ??= `${cellAddress(edit)} has a formula, so it was left as it is.`;
    if (look.isCovered) skipNotice ??= `${cellAddress(edit)} is part of a merged cell, so it was left as it is.`;
    return !look.isFormula && !look.isCovered;
  });
  if (skipNotice) notify(skipNotice);
  return kept;
}

/** Edits with the same gesture are undone together. */
export function edit(wanted: Edit[], gesture: object = {}, options: EditOptions = {}): void {
  if (!sheet.value) return;
  const edits = effectiveEdits(sheet.value, wanted);
  if (edits.length === 0 && !options.range) return;
  pendingEdits.value = new Map([...pendingEdits.value, ...edits.map((edit): [number, Edit] => [keyOf(edit), edit])]);
  if (waiting?.gesture === gesture) {
    waiting.edits = waiting.edits.concat(edits);
  } else {
    waiting = { sheetName: sheet.value.view.name, gesture, edits, ...options };
    void send(waiting);
  }
}

/** Puts the match game's score in its cell. The throws of one game are undone together. */
export function saveScore(score: number, gesture: object): Promise<void> {
  return tryStep("Keeping the score", async (work, engine) => {
    const [sheetName, place] = [report.value?.sheet, parseAddress(report.value?.range ?? "")];
    if (!sheetName || !place) return null;
    const edits = [{ ...place, ink: { text: String(score), fill: null } }];
    const [next] = await withStroke(work, { sheetName, gesture, edits }, engine);
    return { work: next, gesture, game: "kept" };
  });
}
