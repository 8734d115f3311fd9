// The edits that a tool makes.

import { Failure } from "../engine/failures";
import type { Brush, Ink, Look } from "../engine/protocol";
import { isIn, keyOf, cellAddress, placesIn, sizeOf, type Block, type Place } from "./places";
import type { Edit, Sheet } from "./sheet";

/** One slip of the hand could otherwise ask for billions of cells. */
const MAX_CELLS = 2_000_000;

export function checkSize(block: Block): void {
  const { width, height } = sizeOf(block);
  if (width * height > MAX_CELLS) {
    throw Failure.of(`${width}×${height} cells are too many at once`, "take at most 2 million");
  }
}

export function fillBlock(block: Block, ink: Ink): Edit[] {
  checkSize(block);
  return Array.from(placesIn(block), (place) => ({ ...place, ink }));
}

export function inkOf(look: Look): Ink {
  return { text: look.text, fill: look.fill ?? "" };
}

/** What Delete puts in a cell. */
export function eraserFor(sheet: Sheet, place: Place): Ink {
  const isDrawnOn = !sheet.range || isIn(sheet.range, place);
  return (isDrawnOn && sheet.view.brushes[0]) || { text: "", fill: null };
}

/** The block of the picture on TEXTURES that contains this cell. */
export function pictureAround({ row, col }: Place, side: number): Block {
  const [top, left] = [row - (row % side), col - (col % side)];
  return { top, left, bottom: top + side - 1, right: left + side - 1 };
}

/** Fills the connected cells that match `first`, within the map or the one texture. */
export function floodFill(sheet: Sheet, first: Place, ink: Ink): Edit[] {
  const bounds = sheet.view.pictures ? pictureAround(first, sheet.view.pictures[0]) : (sheet.range ?? sheet.used);
  if (!isIn(bounds, first)) return [{ ...first, ink }];
  checkSize(bounds);
  const { text, fill } = sheet.lookAt(first);
  const edits = [{ ...first, ink }];
  const visited = new Set([keyOf(first)]);
  for (const { row, col } of edits) {
    const neighbours = [-1, 1].flatMap((step) => [
      { row: row + step, col },
      { row, col: col + step },
    ]);
    for (const next of neighbours.filter((next) => isIn(bounds, next) && !visited.has(keyOf(next)))) {
      visited.add(keyOf(next));
      const look = sheet.lookAt(next);
      if (look.text === text && look.fill === fill) edits.push({ ...next, ink });
    }
  }
  return edits;
}

/** A map has one player, so drawing a start erases the old one. */
export function movePlayer(sheet: Sheet, to: Place, brush: Brush): Edit[] {
  const edits: Edit[] = [];
  sheet.forEachIn(sheet.range ?? sheet.used, (place, look) => {
    if (sheet.brushOf(look)?.kind === "start") edits.push({ ...place, ink: eraserFor(sheet, place) });
  });
  return [...edits, { ...to, ink: brush }];
}

/**
 * If growing would take in a note, or a key's symbol, which has a label beside it: the edits that clear all the text on
 * that side, and those that put it farther out.
 */
export function notesMovedAside(sheet: Sheet, old: Block, next: Block): [cleared: Edit[], moved: Edit[]] {
  const isLabel = (look: Look): boolean => look.text !== "" && !sheet.brushOf(look);
  const isNote = (place: Place, look: Look): boolean =>
    look.text !== "" && !isIn(old, place) && (isLabel(look) || isLabel(sheet.lookAt({ ...place, col: place.col + 1 })));
  let [across, down] = [0, 0];
  sheet.forEachIn(next, (place, look) => {
    if (!isNote(place, look)) return;
    if (place.col > old.right) across = next.right - old.right;
    else down = next.bottom - old.bottom;
  });
  const [cleared, moved]: [Edit[], Edit[]] = [[], []];
  sheet.forEachIn({ ...sheet.used, top: old.top, left: old.left }, (place, look) => {
    const to = place.col > old.right ? { ...place, col: place.col + across } : { ...place, row: place.row + down };
    if (!isNote(place, look) || keyOf(to) === keyOf(place)) return;
    if (look.isFormula || look.isCovered || sheet.lookAt(to).isFormula || sheet.lookAt(to).isCovered) {
      throw Failure.of(
        `cell ${cellAddress(place)} is in the way`,
        "move it in a spreadsheet, or choose a smaller size",
      );
    }
    cleared.push({ ...place, ink: { text: "", fill: "" } });
    moved.push({ ...to, ink: inkOf(look) });
  });
  return [cleared, moved];
}

/** How many of a map's doors, monsters and other things a smaller size would remove. */
export function thingsCutOff(sheet: Sheet, old: Block, next: Block): number {
  let count = 0;
  sheet.forEachIn(old, ({ row, col }, look) => {
    const isCut = (row >= next.bottom && row < old.bottom) || (col >= next.right && col < old.right);
    if (isCut && !["wall", "floor"].includes(sheet.brushOf(look)?.kind ?? "floor")) count++;
  });
  return count;
}

function commonestInk(sheet: Sheet, block: Block): Ink | undefined {
  const counts = new Map<Look, number>();
  for (const look of Array.from(placesIn(block), (place) => sheet.lookAt(place))) {
    counts.set(look, (counts.get(look) ?? 0) + 1);
  }
  const [commonest] = [...counts].sort((one, other) => other[1] - one[1]);
  return commonest && inkOf(commonest[0]);
}

/** A maze's right and bottom walls move, and the walls that meet them are extended, so that no new path opens. */
export function resizeDrawing(sheet: Sheet, old: Block, next: Block, cleared: Place[]): Edit[] {
  const both = { ...old, bottom: Math.max(old.bottom, next.bottom), right: Math.max(old.right, next.right) };
  checkSize(both);
  const freed = new Set(cleared.map(keyOf));
  const { role } = sheet.view;
  const corner = { row: old.top, col: old.left };
  const background = (role === "tiles" && commonestInk(sheet, old)) || eraserFor(sheet, corner);
  const inkAt = (place: Place): Ink => inkOf(sheet.lookAt(place));

  const sideInk = (side: Partial<Block>): Ink => commonestInk(sheet, { ...old, ...side }) ?? background;
  const [top, bottom] = [sideInk({ bottom: old.top }), sideInk({ top: old.bottom })];
  const [left, right] = [sideInk({ right: old.left }), sideInk({ left: old.right })];

  const newInk = ({ row, col }: Place): Ink | null => {
    if (!isIn(next, { row, col })) return isIn(old, { row, col }) ? { text: "", fill: "" } : null;
    if (!isIn(old, { row, col }) && sheet.lookAt({ row, col }).text && !freed.has(keyOf({ row, col }))) return null;
    if (role !== "map") return isIn(old, { row, col }) ? null : background;
    const [isBottom, isRight] = [row === next.bottom, col === next.right];
    const isKept = (isBottom || row < old.bottom) && (isRight || col < old.right);
    if (isKept) return inkAt({ row: isBottom ? old.bottom : row, col: isRight ? old.right : col });
    if (isBottom || isRight) return isBottom ? bottom : right;
    const nearest = { row: Math.min(row, old.bottom - 1), col: Math.min(col, old.right - 1) };
    const kind = sheet.brushOf(sheet.lookAt(nearest))?.kind ?? "";
    if (kind === "wall") return inkAt(nearest);
    if (row === next.top || col === next.left) return row === next.top ? top : left;
    return ["door", "window"].includes(kind) ? bottom : background;
  };
  return [...placesIn(both)].flatMap((place) => {
    const ink = newInk(place);
    return ink ? [{ ...place, ink }] : [];
  });
}
