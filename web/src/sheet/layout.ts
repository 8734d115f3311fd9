// Where a sheet's cells are on the screen, in CSS pixels from the corner of the headings.

import { clamp, firstIndex, SHEET_COLS, SHEET_ROWS, type Block, type Place } from "./places";
import type { Sheet } from "./sheet";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The zoom levels, as the side of a square cell. */
export const ZOOMS = [6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 32, 40, 48, 64];
export const HEADING_HEIGHT = 22;
/** A drawing opens at a zoom from `min` to `max` if it fits, and otherwise at one that is comfortable to draw on. */
const INITIAL_ZOOM = { min: 12, max: 32, comfortable: 20 };
const TABLE_CELL = { width: 64, height: 26 };
/** Empty rows and columns past the last ones in use, to grow into. */
const SPARE = 40;
const DIGIT_WIDTH = 7;
const HEADING_PADDING = 14;

export class Layout {
  readonly rows: number;
  readonly cols: number;
  readonly rowHeight: number;
  readonly headingWidth: number;
  private readonly lefts: number[];

  /** A drawing keeps the column widths of `first`, so that cells never shift under the brush. */
  constructor(sheet: Sheet, side: number, viewport: { width: number; height: number }, first = sheet) {
    const defaultSize = sheet.isDrawing ? { width: side, height: side } : TABLE_CELL;
    this.rowHeight = defaultSize.height;
    this.rows = clamp(sheet.used.bottom + SPARE, Math.ceil(viewport.height / defaultSize.height), SHEET_ROWS);
    this.cols = clamp(sheet.used.right + SPARE, Math.ceil(viewport.width / defaultSize.width), SHEET_COLS);
    this.headingWidth = Math.max(String(this.rows).length, 2) * DIGIT_WIDTH + HEADING_PADDING;
    this.lefts = [this.headingWidth];
    const { range, view } = sheet.isDrawing ? first : sheet;
    for (let col = 0; col < this.cols; col++) {
      const isSquare = sheet.isDrawing && (!range || (col >= range.left && col <= range.right));
      this.lefts.push(this.x(col) + Math.max(defaultSize.width, isSquare ? 0 : (view.widths[col] ?? 0)));
    }
  }

  /** The largest zoom at which all of the drawing is in view. */
  static zoomToFit(sheet: Sheet, viewport: { width: number; height: number }): number {
    const { bottom, right } = sheet.range ?? sheet.used;
    const fits = (side: number): boolean => {
      const layout = new Layout(sheet, side, viewport);
      const { width, height } = layout.boxOf(sheet.range ?? sheet.used);
      const isAllInView = layout.x(right + 2) <= viewport.width && layout.y(bottom + 2) <= viewport.height;
      // At a small zoom only the drawing must fit, not the cells beside it.
      const isDrawingInView =
        width + layout.headingWidth <= viewport.width && height + HEADING_HEIGHT <= viewport.height;
      return isAllInView || (side <= INITIAL_ZOOM.comfortable && isDrawingInView);
    };
    const sides = ZOOMS.filter((side) => side >= INITIAL_ZOOM.min && side <= INITIAL_ZOOM.max);
    const isPicture = ["painting", "textures"].includes(sheet.view.role);
    // A picture is recognisable only if much of it is in view.
    return sides.findLast(fits) ?? (isPicture ? INITIAL_ZOOM.min : INITIAL_ZOOM.comfortable);
  }

  /** The x of a column's left edge. A fractional `col` interpolates across the column. */
  x(col: number): number {
    const whole = clamp(Math.floor(col), 0, this.lefts.length - 1);
    const left = this.lefts[whole] ?? 0;
    return left + (col - whole) * ((this.lefts[whole + 1] ?? left) - left);
  }

  y(row: number): number {
    return HEADING_HEIGHT + row * this.rowHeight;
  }

  boxOf({ top, left, bottom, right }: Block): Box {
    const [x, y] = [this.x(left), this.y(top)];
    return { x, y, width: this.x(right + 1) - x, height: this.y(bottom + 1) - y };
  }

  cellBox({ row, col }: Place): Box {
    return this.boxOf({ top: row, left: col, bottom: row, right: col });
  }

  /** The cell nearest to a point. */
  placeAt(x: number, y: number): Place {
    const col = firstIndex(this.cols, (col) => this.x(col + 1) > x);
    return this.within({ row: Math.floor((y - HEADING_HEIGHT) / this.rowHeight), col });
  }

  within({ row, col }: Place): Place {
    return { row: clamp(row, 0, this.rows - 1), col: clamp(col, 0, this.cols - 1) };
  }
}
