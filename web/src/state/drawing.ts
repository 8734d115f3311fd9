// What the tool and the brush do to the shown sheet.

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
  notesMovedAside,
  pictureAround,
  resizeDrawing,
  thingsCutOff,
} from "../sheet/shapes";
import type { Edit, Sheet } from "../sheet/sheet";
import { moveSprite, placeThing, removeRow } from "./building";
import { edit, pendingEdits } from "./editing";
import { showError, notify } from "./notices";
import { addition, brushInk, corner, cursor, select, selection, tool, typing } from "./selection";
import { sheet } from "./workspace";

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

/** Puts the chosen thing at the cursor, or else applies the brush. */
export function applyChoice(): void {
  if (addition.value) void placeThing(addition.value.name, cursor.value);
  else applyBrush(brushInk());
}

export function moveThing(from: Place, to: Place): void {
  const sprite = sheet.value?.spriteAt(from);
  if (sprite) return void moveSprite(sprite.row, to);
  if (!sheet.value?.isRead(to)) return;
  editShown((shown) => [
    { ...from, ink: eraserFor(shown, from) },
    { ...to, ink: inkOf(shown.lookAt(from)) },
  ]);
  select(to);
}

/** Returns whether there was a sprite to remove. */
export function removeSpriteAt(place: Place): boolean {
  const sprite = sheet.value?.spriteAt(place);
  if (sprite) void removeRow("SPRITES", sprite.row);
  return sprite !== undefined;
}

export function clearDrawing(): void {
  editShown((shown) =>
    shown.range ? fillBlock(shown.range, eraserFor(shown, { row: shown.range.top, col: shown.range.left })) : [],
  );
}

export function deletePictureAtCursor(side: number): void {
  const edits = fillBlock(pictureAround(cursor.value, side), { text: "", fill: "" });
  edit(edits, {}, { refusal: "Something in the game has this picture, so it was not deleted" });
}

/** The cells outside stay on the sheet, so a larger size brings them back. */
export function cropToSelection(): void {
  edit([], {}, { range: selection.value });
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
  if (keyOf(cursor.value) === keyOf(corner.value) && removeSpriteAt(cursor.value)) return;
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
    cursor.value,
  );
}

export function resize(width: number, height: number): void {
  const shown = sheet.value;
  if (!shown?.range) return;
  const old = shown.range;
  if (width === sizeOf(old).width && height === sizeOf(old).height) return;
  const next = { ...old, bottom: old.top + height - 1, right: old.left + width - 1 };
  try {
    const [cleared, moved] = notesMovedAside(shown, old, next);
    edit([...cleared, ...resizeDrawing(shown, old, next, cleared), ...moved], {}, { range: next });
    if (moved.length > 0) notify("The text that was in the way has moved aside. Undo puts it back.");
    const lost = thingsCutOff(shown, old, next);
    if (lost > 0) notify(`The smaller map has lost ${lost} ${lost === 1 ? "thing" : "things"}. Undo puts it back.`);
  } catch (error) {
    showError("Could not resize it", error);
  }
}
