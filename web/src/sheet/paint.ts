// Draws the part of a sheet that is in view.

import type { Brush, Look, Player } from "../engine/protocol";
import { artTile, contextOf, textColourOn } from "./colours";
import { HEADING_HEIGHT, type Box, type Layout } from "./layout";
import { blockBetween, columnName, isIn, keyOf, placesIn, type Block, type Place } from "./places";
import { pictureAround } from "./shapes";
import type { Edit, Sheet } from "./sheet";

export type Theme = Record<"paper" | "panel" | "line" | "text" | "faint" | "accent" | "danger" | "player", string>;

export interface Scene {
  sheet: Sheet;
  layout: Layout;
  theme: Theme;
  /** The part of the layout that is in view. */
  view: Box;
  /** Edits that the library has not applied yet, by `keyOf` their cell. */
  pendingEdits: Map<number, Edit>;
  selection: Block;
  problems: Place[];
  player: Player | null;
  /** From above, the player has no field of view. */
  hasCone: boolean;
  /** Where a tour goes, on every sheet. */
  way: Player[];
  carried: { art: string | null; to: Place } | null;
}

type Context = CanvasRenderingContext2D;

/** In a smaller cell, art and symbols are illegible. */
const MIN_DETAILED_SIDE = 12;
/** A middle tone, so that a white thing and a black one both show. */
const BEHIND_ART = "#a9b8a4";
/** Text that starts left of the view may overflow into it from this many columns away. */
const MAX_OVERFLOW_COLS = 40;
/** The gridline colour. It shows faintly on any fill, in the light and dark themes. */
const CELL_LINE = "#80888030";
const TEXT_INSET = 4;
const FONT = "system-ui, sans-serif";

export function paint(canvas: HTMLCanvasElement, scene: Scene): void {
  const { layout, view, theme } = scene;
  const visible = blockBetween(
    layout.placeAt(view.x, view.y),
    layout.placeAt(view.x + view.width, view.y + view.height),
  );
  const [width, height] = [view.width, view.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas, { alpha: false });
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(-view.x, -view.y);
  context.imageSmoothingEnabled = false;
  context.textBaseline = "middle";
  fillBox(context, view, theme.paper);
  paintBackdrop(context, scene, visible);
  const texts = paintBackgrounds(context, scene, visible);
  paintLines(context, scene, visible, 1, CELL_LINE);
  if (layout.rowHeight >= MIN_DETAILED_SIDE) {
    context.font = `${Math.min(13, Math.round(layout.rowHeight * 0.65))}px ${FONT}`;
    for (const [place, look] of texts) paintText(context, scene, place, look, visible);
  }
  if (scene.sheet.view.pictures) paintPictureFrames(context, scene, visible, scene.sheet.view.pictures);
  paintThinWalls(context, scene, visible);
  paintSprites(context, scene);
  paintWay(context, scene);
  paintMarks(context, scene);
  if (scene.player) paintPlayer(context, scene, scene.player);
  paintHeadings(context, scene, visible);
  context.restore();
}

function fillBox(context: Context, { x, y, width, height }: Box, colour: string): void {
  context.fillStyle = colour;
  context.fillRect(x, y, width, height);
}

function outline(context: Context, { x, y, width, height }: Box, colour: string, thickness: number): void {
  context.strokeStyle = colour;
  context.lineWidth = thickness;
  context.strokeRect(x, y, width, height);
}

function paintLines(context: Context, { layout, view }: Scene, visible: Block, every: number, colour: string): void {
  context.fillStyle = colour;
  for (let col = visible.left; col <= visible.right + 1; col++) {
    if (col % every === 0) context.fillRect(layout.x(col) - 1, view.y, 1, view.height);
  }
  for (let row = visible.top; row <= visible.bottom + 1; row++) {
    if (row % every === 0) context.fillRect(view.x, layout.y(row) - 1, view.width, 1);
  }
}

/** What shows under a drawing: a chequer where a picture is transparent, or the walls and doors under heights. */
function paintBackdrop(context: Context, { sheet, layout, theme }: Scene, visible: Block): void {
  const { role, barriers } = sheet.view;
  if (role === "painting" || role === "textures") {
    for (const place of placesIn(visible)) {
      if (!sheet.isRead(place)) continue;
      const { x, y, width, height } = layout.cellBox(place);
      fillBox(context, { x, y, width: width / 2, height: height / 2 }, theme.line);
      fillBox(context, { x: x + width / 2, y: y + height / 2, width: width / 2, height: height / 2 }, theme.line);
    }
  }
  barriers?.forEach((cells, index) => {
    for (const [row, col] of cells.filter(([row, col]) => isIn(visible, { row, col }))) {
      fillBox(context, layout.cellBox({ row, col }), index === 0 ? theme.faint : theme.player);
    }
  });
}

function paintSprites(context: Context, { sheet, layout, theme, carried }: Scene): void {
  const paintAt = (art: string | null, col: number, row: number): void => {
    const box = { x: layout.x(col), y: layout.y(row), width: layout.rowHeight, height: layout.rowHeight };
    // A door or a sign may be part of the tiles' own art, and have no picture.
    if (art)
      context.drawImage(
        artTile(art, "transparent", Math.round(box.height * devicePixelRatio)),
        box.x,
        box.y,
        box.width,
        box.height,
      );
    else
      outline(context, { x: box.x + 2, y: box.y + 2, width: box.width - 5, height: box.height - 5 }, theme.player, 2);
  };
  for (const { art, x, y } of sheet.view.sprites) paintAt(art, x, y);
  if (!carried) return;
  paintAt(carried.art, carried.to.col, carried.to.row);
  outline(context, layout.cellBox(carried.to), theme.accent, 2);
}

function paintWay(context: Context, { sheet, layout, theme, way }: Scene): void {
  context.beginPath();
  way.forEach(({ sheet: name, x, y }, index) => {
    if (name !== sheet.view.name || !sheet.isDrawing) return;
    const last = way[index - 1];
    // A door or a rule may have moved the player far.
    const isStep = last?.sheet === name && Math.hypot(x - last.x, y - last.y) < 1.5;
    context[isStep ? "lineTo" : "moveTo"](layout.x(x), layout.y(y));
  });
  context.lineJoin = context.lineCap = "round";
  for (const [colour, width] of [
    [theme.paper, 6],
    [theme.accent, 3],
  ] as const) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }
  Object.assign(context, { lineJoin: "miter", lineCap: "butt" });
}

/** Returns the cells whose text still has to be drawn. */
function paintBackgrounds(context: Context, scene: Scene, visible: Block): [Place, Look][] {
  const { sheet, pendingEdits } = scene;
  const texts: [Place, Look][] = [];
  const paintCell = (place: Place, look: Look, isDrawn: boolean): void => {
    const isShownAsArt = place.col >= visible.left && paintBackground(context, scene, place, look, isDrawn);
    const isInView = place.col >= visible.left || look.text.length > 1;
    if (look.text && !look.isCovered && !isShownAsArt && isInView) texts.push([place, look]);
  };
  sheet.forEachIn({ ...visible, left: Math.max(visible.left - MAX_OVERFLOW_COLS, 0) }, (place, look) => {
    if (!pendingEdits.has(keyOf(place))) paintCell(place, look, sheet.isRead(place));
  });
  for (const edit of pendingEdits.values()) {
    if (isIn(visible, edit)) paintCell(edit, sheet.lookAfter(edit), true);
  }
  return texts;
}

/** A conditional format may colour a Life board's live cells, over the fill that the whole board has. */
function colourOf(sheet: Sheet, look: Look, brush: Brush | undefined): string | null | undefined {
  const isBrushFirst = brush?.art || (sheet.view.role === "board" && look.text);
  return isBrushFirst ? (brush?.colour ?? look.colour) : (look.colour ?? brush?.colour);
}

/** Returns true if the background stands for the cell's value, so that its text is not drawn. */
function paintBackground(
  context: Context,
  { sheet, layout }: Scene,
  place: Place,
  look: Look,
  isDrawn: boolean,
): boolean {
  const box = layout.cellBox(place);
  const brush = isDrawn ? sheet.brushOf(look) : undefined;
  if (brush?.art && box.height >= MIN_DETAILED_SIDE) {
    context.drawImage(
      artTile(brush.art, look.fill ?? BEHIND_ART, Math.round(box.height * devicePixelRatio)),
      box.x,
      box.y,
      box.width,
      box.height,
    );
    return true;
  }
  const colour = colourOf(sheet, look, brush);
  if (colour) fillBox(context, box, colour);
  if (sheet.view.role === "board") return brush !== undefined;
  return Boolean(colour) && sheet.view.role === "textures";
}

/** Text overflows into empty cells, as in a spreadsheet. */
function paintText(context: Context, { sheet, layout, theme }: Scene, place: Place, look: Look, visible: Block): void {
  const box = layout.cellBox(place);
  const middle = box.y + box.height / 2;
  const background = look.colour ?? sheet.brushOf(look)?.colour;
  const hasBackground = background && (look.colour || sheet.isRead(place));
  context.fillStyle = hasBackground ? textColourOn(background) : theme.text;
  const isHeight = sheet.view.role === "heights" && sheet.range !== null && sheet.isRead(place);
  const isSymbol = isHeight || (sheet.isDrawing && /^(.{1,2}|\d{3,4})$/u.test(look.text));
  // A room shows the start of its name, as its brush does.
  const symbol = isHeight && /^\p{L}/u.test(look.text) ? [...look.text].slice(0, 3).join("") : look.text;
  context.textAlign = isSymbol ? "center" : "left";
  if (isSymbol) return context.fillText(symbol, box.x + box.width / 2, middle, box.width - 2);

  const isFree = (col: number): boolean => {
    const next = sheet.lookAt({ row: place.row, col });
    return next.isCovered || !next.text;
  };
  let end = place.col + 1;
  while (end <= visible.right && isFree(end)) end++;
  context.save();
  context.beginPath();
  context.rect(box.x, box.y, layout.x(end) - box.x - 1, box.height);
  context.clip();
  context.fillText(look.text, box.x + TEXT_INSET, middle);
  context.restore();
}

function paintPictureFrames(context: Context, scene: Scene, visible: Block, [side, perRow]: [number, number]): void {
  const { layout, theme, selection } = scene;
  paintLines(context, scene, visible, side, theme.text);
  context.font = `600 11px ${FONT}`;
  context.textAlign = "center";
  for (let down = Math.floor(visible.top / side); down * side <= visible.bottom; down++) {
    for (let across = Math.floor(visible.left / side); across < perRow && across * side <= visible.right; across++) {
      const label = { x: layout.x(across * side), y: layout.y(down * side), width: 22, height: 14 };
      // The number would hide the corner of the picture that is being painted.
      if (
        isIn(pictureAround({ row: down * side, col: across * side }, side), { row: selection.top, col: selection.left })
      )
        continue;
      context.globalAlpha = 0.75;
      fillBox(context, label, theme.text);
      context.globalAlpha = 1;
      context.fillStyle = theme.paper;
      context.fillText(String(down * perRow + across + 1), label.x + label.width / 2, label.y + label.height / 2);
    }
  }
}

function paintThinWalls(context: Context, { sheet, layout, theme }: Scene, visible: Block): void {
  const [above, before] = sheet.view.thinWalls ?? [[], []];
  for (const lines of [above, before]) {
    for (const [row, col, weight] of lines.filter(([row, col]) => isIn(visible, { row, col }))) {
      const flattened = lines === above ? { height: 0 } : { width: 0 };
      outline(context, { ...layout.cellBox({ row, col }), ...flattened }, theme.text, weight + 1);
    }
  }
}

function paintMarks(context: Context, { sheet, layout, theme, selection, problems }: Scene): void {
  if (sheet.range && sheet.isDrawing) {
    context.setLineDash([4, 3]);
    outline(context, layout.boxOf(sheet.range), theme.faint, 1);
    context.setLineDash([]);
  }
  const selected = layout.boxOf(selection);
  context.globalAlpha = 0.15;
  fillBox(context, selected, theme.accent);
  context.globalAlpha = 1;
  outline(context, selected, theme.paper, 4);
  outline(context, selected, theme.accent, 2);
  for (const place of problems) outline(context, layout.cellBox(place), theme.danger, 3);
}

function paintPlayer(context: Context, { layout, theme, hasCone }: Scene, player: Player): void {
  const [x, y, side] = [layout.x(player.x), layout.y(player.y), Math.max(layout.rowHeight, MIN_DETAILED_SIDE)];
  const heading = (player.heading * Math.PI) / 180;
  const halfView = Math.PI / 5;
  if (!hasCone)
    return outline(context, { x: x - side / 2, y: y - side / 2, width: side, height: side }, theme.player, 2.5);
  context.fillStyle = theme.player;
  context.globalAlpha = 0.35;
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, side * 2, heading - halfView, heading + halfView);
  context.fill();
  context.globalAlpha = 1;
  context.beginPath();
  context.arc(x, y, side * 0.28, 0, 2 * Math.PI);
  context.fill();
  context.strokeStyle = theme.text;
  context.lineWidth = 1.5;
  context.stroke();
}

function paintHeadings(context: Context, { layout, view, theme, selection }: Scene, visible: Block): void {
  const label = (text: string, box: Box, isSelected: boolean): void => {
    context.fillStyle = isSelected ? theme.accent : theme.faint;
    context.font = `${isSelected ? 700 : 400} 11px ${FONT}`;
    context.fillText(text, box.x + box.width / 2, box.y + box.height / 2 + 1);
  };
  context.textAlign = "center";
  // Where cells are too small for a heading each, every second or third has one.
  const letterWidth = 8;
  const colStep = Math.ceil((columnName(visible.right).length * letterWidth + 2) / layout.rowHeight);
  const rowStep = Math.ceil(MIN_DETAILED_SIDE / layout.rowHeight);

  fillBox(context, { ...view, height: HEADING_HEIGHT }, theme.panel);
  for (let col = visible.left - (visible.left % colStep); col <= visible.right; col += colStep) {
    const box = { ...layout.cellBox({ row: 0, col }), y: view.y, height: HEADING_HEIGHT };
    label(columnName(col), box, col >= selection.left && col <= selection.right);
  }
  fillBox(context, { ...view, width: layout.headingWidth }, theme.panel);
  for (let row = visible.top - (visible.top % rowStep); row <= visible.bottom; row += rowStep) {
    const box = { ...layout.cellBox({ row, col: 0 }), x: view.x, width: layout.headingWidth };
    label(String(row + 1), box, row >= selection.top && row <= selection.bottom);
  }
  fillBox(context, { ...view, width: layout.headingWidth, height: HEADING_HEIGHT }, theme.panel);
  fillBox(context, { ...view, y: view.y + HEADING_HEIGHT - 1, height: 1 }, theme.line);
  fillBox(context, { ...view, x: view.x + layout.headingWidth - 1, width: 1 }, theme.line);
}
