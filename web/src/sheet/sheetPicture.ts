// Draws a workbook's sheet as a spreadsheet program shows it.

import type { CellStyle, SheetPicture } from "../engine/protocol";
import { contextOf } from "./colours";

type Cell = SheetPicture["cells"][number];

const MARGIN = 12;
const TEXT_INSET = 3;
const PIXELS_PER_POINT = 4 / 3;
const LINE_SPACING = 1.22;

function fontOf({ isBold, points }: CellStyle): string {
  return `${isBold ? 700 : 400} ${points * PIXELS_PER_POINT}px Calibri, Carlito, "Liberation Sans", Arial, sans-serif`;
}

function wrapped(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && context.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

function drawText(context: CanvasRenderingContext2D, [x, y, width, height, , text]: Cell, style: CellStyle): void {
  Object.assign(context, { font: fontOf(style), fillStyle: style.ink, textBaseline: "middle" });
  const [room, [across, down]] = [width - 2 * TEXT_INSET, style.anchor];
  const lines = style.isWrapped ? wrapped(context, text, room) : [text];
  const lineHeight = Math.min(style.points * PIXELS_PER_POINT * LINE_SPACING, height / lines.length);
  const top = y + (height - lines.length * lineHeight) * down;
  lines.forEach((line, index) => {
    const left = x + TEXT_INSET + (room - context.measureText(line).width) * across;
    context.fillText(line, left, top + (index + 0.5) * lineHeight);
  });
}

function drawBorders(context: CanvasRenderingContext2D, [x, y, width, height]: Cell, { borders }: CellStyle): void {
  borders.forEach((border, side) => {
    if (!border) return;
    const [thickness, colour] = border;
    context.fillStyle = colour;
    if (side < 2) context.fillRect(x + side * width - 1, y - 1, thickness, height + 1);
    else context.fillRect(x - 1, y + (side - 2) * height - 1, width + 1, thickness);
  });
}

export function drawSheet(canvas: HTMLCanvasElement, { width, height, cells, styles, pageBreaks }: SheetPicture): void {
  const context = contextOf(canvas);
  const forEachCell = (draw: (cell: Cell, style: CellStyle) => void): void =>
    cells.forEach((cell) => styles[cell[4]] && draw(cell, styles[cell[4]] as CellStyle));
  // Text may run on past the last cell.
  let right = width;
  forEachCell(([x, , , , , text], style) => {
    if (!text || style.isWrapped || style.anchor[0] > 0) return;
    context.font = fontOf(style);
    right = Math.max(right, x + context.measureText(text).width);
  });
  Object.assign(canvas, { width: right + 2 * MARGIN, height: height + 2 * MARGIN });
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(MARGIN, MARGIN);

  forEachCell(
    ([x, y, across, down], { fill }) =>
      fill && Object.assign(context, { fillStyle: fill }).fillRect(x, y, across, down),
  );
  forEachCell((cell, style) => drawBorders(context, cell, style));
  forEachCell((cell, style) => cell[5] && drawText(context, cell, style));
  context.fillStyle = "#2a6fdb";
  for (const x of pageBreaks[0]) context.fillRect(x - 2, 0, 3, height);
  for (const y of pageBreaks[1]) context.fillRect(0, y - 2, width, 3);
}
