// The tool, the brush and the selection, and what they do to the shown sheet.

import { computed, effect, signal } from "@preact/signals";
import type { Brush, Ink } from "../engine/protocol";
import { pastedCells, putCells } from "../sheet/clipboard";
import { toHex } from "../sheet/colours";
import { blockBetween, isIn, keyOf, placesIn, sizeOf, type Block, type Place } from "../sheet/places";
import {
  checkSize,
  eraserFor,
  fillBlock,
  floodFill,
  inkOf,
  movePlayer,
  resizeDrawing,
  thingsCutOff,
} from "../sheet/shapes";
import type { Edit, Sheet } from "../sheet/sheet";
import { sheet, slot } from "./workspace";
import { edit, pendingEdits } from "./editing";
import { showError, notify } from "./notices";

export type Tool = "select" | "draw" | "box" | "fill";

const A1: Place = { row: 0, col: 0 };

export const chosenTool = signal<Tool>("draw");
export const tool = computed<Tool>(() => (sheet.value?.isDrawing ? chosenTool.value : "select"));
/** The cell that typing goes into, and the opposite corner of the selection. */
export const cursor = signal(A1);
export const corner = signal(A1);
export const selection = computed(() => blockBetween(cursor.value, corner.value));
/** The uncommitted text for the cursor's cell, typed in the cell or in the bar above the sheet. */
export const typing = signal<{ text: string; isInCell: boolean } | null>(null);
/** The side of a square cell, in CSS pixels. */
export const zoom = signal(24);
/** Cells to scroll to. */
export const scrollTarget = signal<Block | null>(null);
/** The user's override of whether the drawn tile is solid, or null for none. */
export const isSolid = signal<boolean | null>(null);

/** A map's brushes are reordered as symbols come into use, so the chosen one is identified by its ink. */
const chosenInk = signal<Ink | null>(null);

export const brush = computed<Brush | undefined>(() => {
  const brushes = sheet.value?.view.brushes ?? [];
  const chosen = chosenInk.value;
  const isChosen = (brush: Brush): boolean =>
    sheet.value?.view.role === "tiles"
      ? brush.text.slice(0, -1) === chosen?.text.slice(0, -1)
      : brush.text === chosen?.text && (brush.text !== "" || brush.fill === chosen.fill);
  return brushes.find(isChosen) ?? brushes.find((brush) => brush.kind === "wall") ?? brushes[1] ?? brushes[0];
});

/** Changes when another sheet is shown, but not when the sheet is edited. */
export const shownName = computed(() => sheet.value?.view.name);

effect(() => {
  void [slot.value, shownName.value];
  const range = sheet.peek()?.range;
  cursor.value = corner.value = range ? { row: range.top, col: range.left } : A1;
  typing.value = chosenInk.value = isSolid.value = null;
});

export function chooseBrush(chosen: Brush): void {
  chosenInk.value = chosen;
  isSolid.value = null;
  if (chosenTool.value === "select") chosenTool.value = "draw";
}

export function select(place: Place, isExtended = false): void {
  corner.value = place;
  if (!isExtended) cursor.value = place;
}

export function goTo(place: Place, isExtended = false): void {
  select(place, isExtended);
  scrollTarget.value = blockBetween(place, place);
}

/** A tile's code ends in 0 if it blocks the way, and in 1 if it does not. */
export function brushInk(): Brush | undefined {
  const chosen = brush.value;
  if (!chosen?.text || isSolid.value === null) return chosen;
  return { ...chosen, text: chosen.text.slice(0, -1) + (isSolid.value ? "0" : "1") };
}

function editShown(editsOf: (shown: Sheet) => Edit[], gesture?: object): void {
  try {
    if (sheet.value) edit(editsOf(sheet.value), gesture);
  } catch (error) {
    showError("Could not change the cells", error);
  }
}

/** Applies the current tool and this brush to the selection. */
export function applyBrush(ink: Brush | undefined, gesture?: object): void {
  if (!ink) return;
  editShown((shown) => {
    if (ink.kind === "start") return movePlayer(shown, corner.value, ink);
    return tool.value === "fill" ? floodFill(shown, cursor.value, ink) : fillBlock(selection.value, ink);
  }, gesture);
}

export function textAt(place: Place): string {
  return pendingEdits.value.get(keyOf(place))?.ink.text ?? sheet.value?.lookAt(place).text ?? "";
}

/** Typing a brush's text also sets that brush's fill. */
function typedInk(shown: Sheet, place: Place, text: string): Ink {
  if (text === "") return eraserFor(shown, place);
  if (shown.view.role === "palette" && shown.lookAt(place).fill && /^#?[0-9a-f]{6}$/i.test(text)) {
    return { text, fill: toHex(`#${text.slice(-6)}`) };
  }
  const isDrawnOn = !shown.range || isIn(shown.range, place);
  return (isDrawnOn && shown.view.brushes.find((brush) => brush.text === text)) || { text, fill: null };
}

export function finishTyping(): void {
  const [text, place] = [typing.value?.text, cursor.value];
  typing.value = null;
  if (text === undefined || text === textAt(place)) return;
  if (/^=./.test(text)) notify("The page does not work out formulas, so this is kept as text.");
  editShown((shown) => [{ ...place, ink: typedInk(shown, place, text) }]);
}

/** The selection, clipped to the used range. */
function selectionInUse(shown: Sheet): Block {
  const { top, left, bottom, right } = selection.value;
  const last = { row: Math.min(bottom, shown.used.bottom), col: Math.min(right, shown.used.right) };
  return blockBetween({ row: top, col: left }, { row: Math.max(top, last.row), col: Math.max(left, last.col) });
}

export function clearSelection(): void {
  editShown((shown) => {
    checkSize(selectionInUse(shown));
    return Array.from(placesIn(selectionInUse(shown)), (place) => ({ ...place, ink: eraserFor(shown, place) }));
  });
}

export function copySelection(clipboard: DataTransfer): void {
  const shown = sheet.value;
  if (!shown) return;
  const block = selectionInUse(shown);
  checkSize(block);
  const rows: Ink[][] = [];
  for (const place of placesIn(block)) (rows[place.row - block.top] ??= []).push(inkOf(shown.lookAt(place)));
  putCells(clipboard, rows);
}

/** As in a spreadsheet, one cell that is pasted fills the selection. */
export function paste(clipboard: DataTransfer): void {
  const cells = pastedCells(clipboard);
  const { top, left } = selection.value;
  const [only] = cells;
  if (!only) return;
  if (cells.length === 1) return editShown(() => fillBlock(selection.value, only.ink));
  const edits = cells.map(({ row, col, ink }) => ({ row: top + row, col: left + col, ink }));
  editShown(() => edits);
  cursor.value = { row: top, col: left };
  corner.value = edits.reduce(
    (far, { row, col }) => ({ row: Math.max(far.row, row), col: Math.max(far.col, col) }),
    A1,
  );
}

export function resize(width: number, height: number): void {
  const shown = sheet.value;
  if (!shown?.range) return;
  const old = shown.range;
  if (width === sizeOf(old).width && height === sizeOf(old).height) return;
  const next = { ...old, bottom: old.top + height - 1, right: old.left + width - 1 };
  try {
    edit(resizeDrawing(shown, old, next), {}, next);
    const lost = thingsCutOff(shown, old, next);
    if (lost > 0) notify(`The smaller map has lost ${lost} ${lost === 1 ? "thing" : "things"}. Undo puts it back.`);
  } catch (error) {
    showError("Could not resize it", error);
  }
}
