// Draws the part of a sheet that is in view.

import type { Brush, Look, Player } from "../engine/protocol";
import { artTile, contextOf, textColourOn } from "./colours";
import { HEADING_HEIGHT, type Box, type Layout } from "./layout";
import { blockBetween, columnName, isIn, keyOf, type Block, type Place } from "./places";
import type { Edit, Sheet } from "./sheet";

export type Theme = Record<"paper" | "panel" | "line" | "text" | "faint" | "accent" | "danger" | "player", string>;

export interface Scene {
  sheet: Sheet;
  layout: Layout;
  theme: Theme;
  /** The part of the layout that is in view. */
  view: Box;
  /** Edits that the library has yet to read, by their places' keys. */
  unread: Map<number, Edit>;
  selection: Block;
  problems: Place[];
  player: Player | null;
}

type Pen = CanvasRenderingContext2D;

/** In a smaller cell, neither art nor a symbol can be made out. */
const MIN_DETAILED_SIDE = 12;
/** A remark that starts out of sight may run into view from this many columns away. */
const REMARK_REACH = 40;
/** It shows faintly on any fill, and on light or dark paper. */
const CELL_LINE = "#80888030";
const TEXT_INSET = 4;
const FONT = "system-ui, sans-serif";

export function paint(canvas: HTMLCanvasElement, scene: Scene): void {
  const { layout, view, theme } = scene;
  const seen = blockBetween(layout.placeAt(view.x, view.y), layout.placeAt(view.x + view.width, view.y + view.height));
  const [width, height] = [view.width, view.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = contextOf(canvas, { alpha: false });
  pen.save();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-view.x, -view.y);
  pen.imageSmoothingEnabled = false;
  pen.textBaseline = "middle";
  fillBox(pen, view, theme.paper);
  const texts = paintGrounds(pen, scene, seen);
  paintLines(pen, scene, seen, 1, CELL_LINE);
  if (layout.rowHeight >= MIN_DETAILED_SIDE) {
    pen.font = `${Math.min(13, Math.round(layout.rowHeight * 0.65))}px ${FONT}`;
    for (const [place, look] of texts) paintText(pen, scene, place, look, seen);
  }
  if (scene.sheet.view.pictures) paintPictureFrames(pen, scene, seen, scene.sheet.view.pictures);
  paintThinWalls(pen, scene, seen);
  paintMarks(pen, scene);
  if (scene.player) paintPlayer(pen, scene, scene.player);
  paintHeadings(pen, scene, seen);
  pen.restore();
}

function fillBox(pen: Pen, { x, y, width, height }: Box, colour: string): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function outline(pen: Pen, { x, y, width, height }: Box, colour: string, thickness: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  pen.strokeRect(x, y, width, height);
}

function paintLines(pen: Pen, { layout, view }: Scene, seen: Block, every: number, colour: string): void {
  pen.fillStyle = colour;
  for (let col = seen.left; col <= seen.right + 1; col++) {
    if (col % every === 0) pen.fillRect(layout.x(col) - 1, view.y, 1, view.height);
  }
  for (let row = seen.top; row <= seen.bottom + 1; row++) {
    if (row % every === 0) pen.fillRect(view.x, layout.y(row) - 1, view.width, 1);
  }
}

/** Returns the cells whose text has yet to be written. */
function paintGrounds(pen: Pen, scene: Scene, seen: Block): [Place, Look][] {
  const { sheet, unread } = scene;
  const texts: [Place, Look][] = [];
  const paintCell = (place: Place, look: Look, isDrawn: boolean): void => {
    const isShownAsArt = place.col >= seen.left && paintGround(pen, scene, place, look, isDrawn);
    const isInView = place.col >= seen.left || look.text.length > 1;
    if (look.text && !look.isCovered && !isShownAsArt && isInView) texts.push([place, look]);
  };
  sheet.forEachIn({ ...seen, left: Math.max(seen.left - REMARK_REACH, 0) }, (place, look) => {
    if (!unread.has(keyOf(place))) paintCell(place, look, sheet.isRead(place));
  });
  for (const edit of unread.values()) {
    if (isIn(seen, edit)) paintCell(edit, sheet.lookAfter(edit), true);
  }
  return texts;
}

/** A rule may colour a Life board's marks, over the fill that the whole board has. */
function colourOf(sheet: Sheet, look: Look, brush: Brush | undefined): string | null | undefined {
  const isBrushFirst = brush?.art || (sheet.view.role === "board" && look.text);
  return isBrushFirst ? (brush?.colour ?? look.colour) : (look.colour ?? brush?.colour);
}

/** Returns whether that says all there is to say of the cell. */
function paintGround(pen: Pen, { sheet, layout, theme }: Scene, place: Place, look: Look, isDrawn: boolean): boolean {
  const box = layout.cellBox(place);
  const brush = isDrawn ? sheet.brushOf(look) : undefined;
  if (brush?.art && box.height >= MIN_DETAILED_SIDE) {
    pen.drawImage(
      artTile(brush.art, look.colour ?? theme.paper, Math.round(box.height * devicePixelRatio)),
      box.x,
      box.y,
      box.width,
      box.height,
    );
    return true;
  }
  const colour = colourOf(sheet, look, brush);
  if (colour) fillBox(pen, box, colour);
  if (sheet.view.role === "board") return brush !== undefined;
  return Boolean(colour) && sheet.view.role === "textures";
}

/** Text runs on over empty cells, as in a spreadsheet. */
function paintText(pen: Pen, { sheet, layout, theme }: Scene, place: Place, look: Look, seen: Block): void {
  const box = layout.cellBox(place);
  const middle = box.y + box.height / 2;
  const ground = look.colour ?? sheet.brushOf(look)?.colour;
  const isOnGround = ground && (look.colour || sheet.isRead(place));
  pen.fillStyle = isOnGround ? textColourOn(ground) : theme.text;
  const isHeight = sheet.view.role === "heights" && sheet.range !== null && sheet.isRead(place);
  const isSymbol = isHeight || (sheet.isDrawing && /^(.{1,2}|\d{3,4})$/u.test(look.text));
  // A room shows the start of its name, as its brush does.
  const symbol = isHeight && /^\p{L}/u.test(look.text) ? [...look.text].slice(0, 3).join("") : look.text;
  pen.textAlign = isSymbol ? "center" : "left";
  if (isSymbol) return pen.fillText(symbol, box.x + box.width / 2, middle, box.width - 2);

  const isFree = (col: number): boolean => {
    const next = sheet.lookAt({ row: place.row, col });
    return next.isCovered || !next.text;
  };
  let end = place.col + 1;
  while (end <= seen.right && isFree(end)) end++;
  pen.save();
  pen.beginPath();
  pen.rect(box.x, box.y, layout.x(end) - box.x - 1, box.height);
  pen.clip();
  pen.fillText(look.text, box.x + TEXT_INSET, middle);
  pen.restore();
}

function paintPictureFrames(pen: Pen, scene: Scene, seen: Block, [side, perRow]: [number, number]): void {
  const { layout, theme } = scene;
  paintLines(pen, scene, seen, side, theme.text);
  pen.font = `600 11px ${FONT}`;
  pen.textAlign = "center";
  for (let down = Math.floor(seen.top / side); down * side <= seen.bottom; down++) {
    for (let across = Math.floor(seen.left / side); across < perRow && across * side <= seen.right; across++) {
      const label = { x: layout.x(across * side), y: layout.y(down * side), width: 22, height: 14 };
      pen.globalAlpha = 0.75;
      fillBox(pen, label, theme.text);
      pen.globalAlpha = 1;
      pen.fillStyle = theme.paper;
      pen.fillText(String(down * perRow + across + 1), label.x + label.width / 2, label.y + label.height / 2);
    }
  }
}

function paintThinWalls(pen: Pen, { sheet, layout, theme }: Scene, seen: Block): void {
  const [above, before] = sheet.view.thinWalls ?? [[], []];
  for (const lines of [above, before]) {
    for (const [row, col, weight] of lines.filter(([row, col]) => isIn(seen, { row, col }))) {
      const flattened = lines === above ? { height: 0 } : { width: 0 };
      outline(pen, { ...layout.cellBox({ row, col }), ...flattened }, theme.text, weight + 1);
    }
  }
}

function paintMarks(pen: Pen, { sheet, layout, theme, selection, problems }: Scene): void {
  if (sheet.range && sheet.isDrawing) {
    pen.setLineDash([4, 3]);
    outline(pen, layout.boxOf(sheet.range), theme.faint, 1);
    pen.setLineDash([]);
  }
  const selected = layout.boxOf(selection);
  pen.globalAlpha = 0.15;
  fillBox(pen, selected, theme.accent);
  pen.globalAlpha = 1;
  outline(pen, selected, theme.paper, 4);
  outline(pen, selected, theme.accent, 2);
  for (const place of problems) outline(pen, layout.cellBox(place), theme.danger, 3);
}

function paintPlayer(pen: Pen, { layout, theme }: Scene, player: Player): void {
  const [x, y, side] = [layout.x(player.x), layout.y(player.y), Math.max(layout.rowHeight, MIN_DETAILED_SIDE)];
  const heading = (player.heading * Math.PI) / 180;
  const halfView = Math.PI / 5;
  pen.fillStyle = theme.player;
  pen.globalAlpha = 0.35;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, side * 2, heading - halfView, heading + halfView);
  pen.fill();
  pen.globalAlpha = 1;
  pen.beginPath();
  pen.arc(x, y, side * 0.28, 0, 2 * Math.PI);
  pen.fill();
  pen.strokeStyle = theme.text;
  pen.lineWidth = 1.5;
  pen.stroke();
}

function paintHeadings(pen: Pen, { layout, view, theme, selection }: Scene, seen: Block): void {
  const label = (text: string, box: Box, isSelected: boolean): void => {
    pen.fillStyle = isSelected ? theme.accent : theme.faint;
    pen.font = `${isSelected ? 700 : 400} 11px ${FONT}`;
    pen.fillText(text, box.x + box.width / 2, box.y + box.height / 2 + 1);
  };
  pen.textAlign = "center";
  // Where cells are too small for a heading each, every second or third has one.
  const letterWidth = 8;
  const colStep = Math.ceil((columnName(seen.right).length * letterWidth + 2) / layout.rowHeight);
  const rowStep = Math.ceil(MIN_DETAILED_SIDE / layout.rowHeight);

  fillBox(pen, { ...view, height: HEADING_HEIGHT }, theme.panel);
  for (let col = seen.left - (seen.left % colStep); col <= seen.right; col += colStep) {
    const box = { ...layout.cellBox({ row: 0, col }), y: view.y, height: HEADING_HEIGHT };
    label(columnName(col), box, col >= selection.left && col <= selection.right);
  }
  fillBox(pen, { ...view, width: layout.headingWidth }, theme.panel);
  for (let row = seen.top - (seen.top % rowStep); row <= seen.bottom; row += rowStep) {
    const box = { ...layout.cellBox({ row, col: 0 }), x: view.x, width: layout.headingWidth };
    label(String(row + 1), box, row >= selection.top && row <= selection.bottom);
  }
  fillBox(pen, { ...view, width: layout.headingWidth, height: HEADING_HEIGHT }, theme.panel);
  fillBox(pen, { ...view, y: view.y + HEADING_HEIGHT - 1, height: 1 }, theme.line);
  fillBox(pen, { ...view, x: view.x + layout.headingWidth - 1, width: 1 }, theme.line);
}
