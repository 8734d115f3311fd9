// Zero-based cell positions and blocks, and their A1 addresses.

export interface Place {
  row: number;
  col: number;
}

/** A rectangle of cells. All four bounds are inclusive. */
export interface Block {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLS = 16_384;
const LETTERS = 26;
const CODE_OF_A = 65;

export function keyOf({ row, col }: Place): number {
  return row * SHEET_COLS + col;
}

export function columnName(col: number): string {
  const letter = String.fromCharCode(CODE_OF_A + (col % LETTERS));
  return col < LETTERS ? letter : columnName(Math.floor(col / LETTERS) - 1) + letter;
}

export function cellAddress({ row, col }: Place): string {
  return `${columnName(col)}${row + 1}`;
}

export function blockAddress({ top, left, bottom, right }: Block): string {
  const first = cellAddress({ row: top, col: left });
  return top === bottom && left === right ? first : `${first}:${cellAddress({ row: bottom, col: right })}`;
}

/** The first cell of an address such as B2 or B2:D9. */
export function parseAddress(name: string): Place | null {
  const [, letters, digits] = /^([A-Z]{1,3})([1-9]\d*)/.exec(name) ?? [];
  if (!letters) return null;
  const number = [...letters].reduce((sum, letter) => sum * LETTERS + letter.charCodeAt(0) - CODE_OF_A + 1, 0);
  return { row: Number(digits) - 1, col: number - 1 };
}

export function blockBetween(one: Place, other: Place): Block {
  return {
    top: Math.min(one.row, other.row),
    left: Math.min(one.col, other.col),
    bottom: Math.max(one.row, other.row),
    right: Math.max(one.col, other.col),
  };
}

export function isIn(block: Block, { row, col }: Place): boolean {
  return row >= block.top && row <= block.bottom && col >= block.left && col <= block.right;
}

export function sizeOf(block: Block): { width: number; height: number } {
  return { width: block.right - block.left + 1, height: block.bottom - block.top + 1 };
}

export function* placesIn(block: Block): Generator<Place> {
  for (let row = block.top; row <= block.bottom; row++) {
    for (let col = block.left; col <= block.right; col++) yield { row, col };
  }
}

/** A line of cells from `from` (exclusive) to `to`. It is 4-connected, so that a wall has no diagonal gap. */
export function* placesAlong(from: Place, to: Place): Generator<Place> {
  const [down, across] = [Math.abs(to.row - from.row), Math.abs(to.col - from.col)];
  for (let rows = 0, cols = 0; rows < down || cols < across;) {
    if ((cols + 0.5) * down < (rows + 0.5) * across) cols++;
    else rows++;
    yield { row: from.row + rows * Math.sign(to.row - from.row), col: from.col + cols * Math.sign(to.col - from.col) };
  }
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

/** Binary search: the first index below `count` for which `isPast` holds, or else `count`. */
export function firstIndex(count: number, isPast: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
