// Changes to cells. They show at once, and go to the library as fast as it takes them.

import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Change, Ink, Report } from "../engine/protocol";
import { blockName, isIn, keyOf, placeName } from "../sheet/places";
import type { Edit, Sheet } from "../sheet/sheet";
import { attempt, read, report, sheet, slot } from "./desk";
import { commit } from "./history";
import { tell } from "./notices";
import { showSheet } from "./settings";
import { callOf, titleOf, withFlags, withInput, type Work } from "./work";

interface Batch {
  sheetName: string;
  gesture: object;
  edits: Edit[];
}

/** What a text file's one sheet is called in its workbook. */
const FIRST_SHEET = "Sheet1";

/** The edits to the shown sheet that the library has yet to read, by their places' keys. */
export const unread = signal(new Map<number, Edit>());
/** The batch that waits for its turn, and can still be added to. */
let waiting: Batch | null = null;
const toldOfFormulas = new WeakSet<object>();

/** Only an xlsx workbook can be changed where it is, so any other file is first copied into one. */
export async function editable(work: Work, engine: Engine): Promise<Work> {
  if (report.value?.isXlsx) return work;
  const { bytes } = await engine.ask("workbook", {});
  const name = `${titleOf(work)}.xlsx`;
  // These flags chose within the old file.
  const copy = withFlags(withInput(work, bytes, name), { level: "", up: "" });
  await engine.ask("file", { name, isFirst: false }, bytes);
  await engine.ask("read", { call: callOf(copy), hasHud: false, keepsPlace: false });
  tell(`Your changes go into a copy, ${name}.`);
  return copy;
}

function changeOf({ sheetName, edits }: Batch): Change {
  const numbers = new Map<Ink, number>();
  const numberOf = (ink: Ink): number => numbers.get(ink) ?? numbers.set(ink, numbers.size).size - 1;
  const cells = edits.map(({ row, col, ink }): [number, number, number] => [row, col, numberOf(ink)]);
  const inks = [...numbers.keys()].map(({ text, fill }) => ({ text, fill }));
  return { cells: { sheet: sheetName || FIRST_SHEET, inks, cells } };
}

function noteStray(edits: Edit[]): void {
  const range = sheet.value?.isDrawing && sheet.value.range;
  const stray = range && edits.find((edit) => "label" in edit.ink && edit.ink.text && !isIn(range, edit));
  if (stray) tell(`What you drew is outside ${blockName(range)}, the part that is read. Resize it to take in more.`);
}

async function send(batch: Batch): Promise<void> {
  const drawnOn = slot.value;
  await attempt("Changing the cells", async (work, engine) => {
    if (waiting === batch) waiting = null;
    if (slot.value !== drawnOn) return tell("What you drew while this was opening was not kept.");
    const workbook = await editable(work, engine);
    const { done, bytes } = await engine.ask("change", { change: changeOf(batch) });
    await commit(withInput(workbook, bytes), batch.gesture, { isEdit: true });
    noteStray(batch.edits);
    if (done.hasFormulas && !toldOfFormulas.has(slot.value)) {
      toldOfFormulas.add(slot.value);
      tell("This workbook has formulas. They keep their old results until a spreadsheet program opens it.");
    }
  });
  const sent = new Set(batch.edits);
  unread.value = new Map([...unread.value].filter(([, edit]) => !sent.has(edit)));
}

/** Leaves out the edits that change nothing, and those that would lose a formula or hide in a merged cell. */
function worthMaking(shown: Sheet, edits: Edit[]): Edit[] {
  let spared: string | undefined;
  const kept = edits.filter((edit) => {
    const look = shown.lookAt(edit);
    const isSame = look.text === edit.ink.text && (edit.ink.fill === null || (look.fill ?? "") === edit.ink.fill);
    if (isSame && !unread.value.has(keyOf(edit))) return false;
    if (look.isFormula) spared ??= `${placeName(edit)} has a formula, so it was left as it is.`;
    if (look.isCovered) spared ??= `${placeName(edit)} is part of a merged cell, so it was left as it is.`;
    return !look.isFormula && !look.isCovered;
  });
  if (spared) tell(spared);
  return kept;
}

/** Edits with the same gesture are undone together. */
export function edit(wanted: Edit[], gesture: object = {}): void {
  if (!sheet.value) return;
  const edits = worthMaking(sheet.value, wanted);
  if (edits.length === 0) return;
  unread.value = new Map([...unread.value, ...edits.map((edit): [number, Edit] => [keyOf(edit), edit])]);
  if (waiting?.gesture === gesture) {
    waiting.edits = waiting.edits.concat(edits);
  } else {
    waiting = { sheetName: sheet.value.view.name, gesture, edits };
    void send(waiting);
  }
}

function texturesIn(reading: Report | null): string | undefined {
  return reading?.sheets.find((tab) => tab.name.trim().toUpperCase() === "TEXTURES")?.name;
}

/** Shows a map's sheet of heights, which is added if it is not there yet. */
export async function showHeights(map: string, name: string): Promise<void> {
  const known = report.value?.sheets.find((own) => own.name.toLowerCase() === name.toLowerCase());
  if (known) return showSheet(known.name);
  await attempt("Adding the heights", async (work, engine) => {
    const workbook = await editable(work, engine);
    const { bytes } = await engine.ask("change", { change: { heights: { sheet: map } } });
    await commit(withInput(workbook, bytes), {}, { sheetName: name });
  });
}

/** Puts a brush's art on TEXTURES if it is not there yet, and shows that sheet. Gives the picture's number. */
export async function ownPicture(brush: number): Promise<number | null> {
  let picture: number | null = null;
  const tile = sheet.value?.view.role === "tiles" ? sheet.value.view.brushes[brush] : undefined;
  if (tile) return showSheet(texturesIn(report.value) ?? "").then(() => tile.picture);
  await attempt("Copying the picture", async (work, engine) => {
    const sheetName = sheet.value?.view.name || FIRST_SHEET;
    const workbook = await editable(work, engine);
    const { done, bytes } = await engine.ask("change", { change: { ownPicture: { sheet: sheetName, brush } } });
    const next = bytes.length > 0 ? withInput(workbook, bytes) : workbook;
    await commit(next, {}, { sheetName: texturesIn((await read(engine, next)).report) });
    picture = done.picture;
  });
  return picture;
}
