// A snapshot of a sheet's cells, from the library.

import type { Brush, Bytes, Ink, Look, SheetView, SpriteMark } from "../engine/protocol";
import { firstIndex, isIn, keyOf, type Block, type Place } from "./places";

export interface Edit extends Place {
  ink: Ink;
}

/** A row, a column and an index into `view.looks`. */
const NUMBERS_PER_CELL = 3;

export const BLANK: Look = { text: "", fill: null, colour: null, brush: null, isFormula: false, isCovered: false };

export class Sheet {
  /** The range that the library reads as the level. */
  range: Block | null;
  /** From A1 to the last row and column with anything in them. */
  readonly used: Block;
  private readonly numbers: Uint32Array;
  private readonly count: number;

  constructor(
    readonly view: SheetView,
    bytes: Bytes,
  ) {
    this.numbers = new Uint32Array(bytes.buffer);
    this.count = this.numbers.length / NUMBERS_PER_CELL;
    const [top, left, bottom, right] = view.range ?? [0, 0, 0, 0];
    this.range = view.range && { top, left, bottom, right };
    this.used = { top: 0, left: 0, bottom: Math.max(bottom, this.rowOf(this.count - 1)), right };
    for (let index = 0; index < this.count; index++) this.used.right = Math.max(this.used.right, this.colOf(index));
  }

  /** Whether the sheet is edited with brushes, in square cells. */
  get isDrawing(): boolean {
    return this.view.brushes.length > 0;
  }

  /** Whether a cell is part of the drawing. False for every cell of a map whose range was not found. */
  isRead(place: Place): boolean {
    return this.range ? isIn(this.range, place) : this.view.role !== "map";
  }

  lookAt(place: Place): Look {
    const index = this.indexFrom(place);
    const isThere = index < this.count && this.rowOf(index) === place.row && this.colOf(index) === place.col;
    return isThere ? this.lookOf(index) : BLANK;
  }

  brushOf(look: Look): Brush | undefined {
    return look.brush === null ? undefined : this.view.brushes[look.brush];
  }

  /** The topmost sprite that is mostly on a cell. */
  spriteAt({ row, col }: Place): SpriteMark | undefined {
    return this.view.sprites.findLast(({ x, y }) => Math.round(x) === col && Math.round(y) === row);
  }

  /** The brush of a map's door, pickup or other thing. */
  thingAt(place: Place): Brush | undefined {
    const brush = this.view.role === "map" && this.isRead(place) ? this.brushOf(this.lookAt(place)) : undefined;
    return ["wall", "floor", "window"].includes(brush?.kind ?? "floor") ? undefined : brush;
  }

  /** Visits the non-empty cells, in reading order. */
  forEachIn(block: Block, visit: (place: Place, look: Look) => void): void {
    for (let row = block.top; row <= Math.min(block.bottom, this.used.bottom); row++) {
      let index = this.indexFrom({ row, col: block.left });
      for (; index < this.count && this.rowOf(index) === row && this.colOf(index) <= block.right; index++) {
        visit({ row, col: this.colOf(index) }, this.lookOf(index));
      }
    }
  }

  /** How an edited cell is shown until the library has applied the edit. */
  lookAfter({ ink, ...place }: Edit): Look {
    const fill = ink.fill === null ? this.lookAt(place).fill : ink.fill || null;
    const brush = this.view.brushes.findIndex((brush) => brush.text === ink.text && (ink.text || brush.fill === fill));
    return { ...BLANK, text: ink.text, fill, colour: fill, brush: brush < 0 ? null : brush };
  }

  private indexFrom(place: Place): number {
    const key = keyOf(place);
    return firstIndex(this.count, (index) => keyOf({ row: this.rowOf(index), col: this.colOf(index) }) >= key);
  }

  private rowOf(index: number): number {
    return this.numbers[index * NUMBERS_PER_CELL] ?? 0;
  }

  private colOf(index: number): number {
    return this.numbers[index * NUMBERS_PER_CELL + 1] ?? 0;
  }

  private lookOf(index: number): Look {
    return this.view.looks[this.numbers[index * NUMBERS_PER_CELL + 2] ?? 0] ?? BLANK;
  }
}
