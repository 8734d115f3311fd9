// Made by src/page/protocol.rs. Do not edit.

export type Addition = { name: string, about: string, art: Art, };
export type Answers = { file: null, keepFiles: null, choose: FileSelection, starter: null, read: Report, accept: null, thumbnail: FrameInfo | null, fixReading: { [key in string]: string } | null, prepare: null, resize: { [key in string]: string }, show: SheetView, play: FrameInfo, answer: FrameInfo, played: Played, reel: SequenceInfo, reelFrame: FrameInfo, make: Download, quiz: Quiz, pupils: Array<string>, mysteryPicture: FrameInfo,
/**
 * Whether the workbook is a copy of the cells, and not an import.
 */
convert: boolean, sourceWorkbook: SourceWorkbook, pack: null, unpack: Unpacked, change: Changed, form: Form | null, judge: Verdict | null, firstSheet: SheetPicture | null, blankPicture: null, link: Link, unlink: Opened, };
export type Art = string;
export type Brush = { label: string, text: string,
/**
 * None keeps a cell's fill, and an empty one clears it.
 */
fill: string | null,
/**
 * The colour to show when cells are too small for art.
 */
colour: string | null, art: Art | null, kind: string | null,
/**
 * The number of its picture: on `TEXTURES`, or of a built-in wall.
 */
picture: number | null,
/**
 * Its row on `LEGEND`.
 */
row: number | null,
/**
 * For a tile, whether most of its cells block the way.
 */
isSolid: boolean, };
export type Call = { input: string,
/**
 * What the user has set.
 */
flags: { [key in string]: string },
/**
 * The detected settings, once they are frozen.
 */
reading: { [key in string]: string } | null,
/**
 * The file whose cells were copied into the input, if that was in a format that cannot be edited.
 */
original: string | null,
/**
 * Drawn on the input since its file was written.
 */
strokes: Array<Stroke>, };
export type CellStyle = { fill: string | null, ink: string, points: number, isBold: boolean, isWrapped: boolean,
/**
 * How far across and down the cell its text is, from 0 to 1.
 */
anchor: [number, number],
/**
 * Left, right, top and bottom: each a width and a colour.
 */
borders: [[number, string] | null, [number, string] | null, [number, string] | null, [number, string] | null], };
export type Change = { "cells": Stroke } | { "setting": { name: string, value: string, } } | { "ownPicture": { sheet: string, brush: number, } } | { "addPicture": { original: number | null, cell: [string, number, string] | null, } } | { "heights": { sheet: string, } } | { "rows": { sheet: string, rows: Array<RowEdit>, } } | { "removeRow": { sheet: string, row: number, } } | { "place": { thing: string, point: Point, } } | { "moveSprite": { row: number, point: Point, } } | { "singleOut": { point: Point, } } | { "addLevel": Record<string, never> } | { "renameSheet": { sheet: string, name: string, } } | { "removeSheet": { sheet: string, } };
export type Changed = {
/**
 * The workbook has formulas, whose cached results may now be stale.
 */
hasFormulas: boolean, picture: number | null,
/**
 * What was made or changed: its sheet, its row there, and a symbol that draws more of it.
 */
sheet: string | null, row: number | null, symbol: string | null,
/**
 * The call's flags and its reading, if a sheet's name changed in them.
 */
settings: [{ [key in string]: string }, { [key in string]: string }] | null, };
export type Choice = { what: string, flags: { [key in string]: string }, };
export type Description = { name: string, call: Call,
/**
 * In the order that their bytes come in, when they are sent to the page.
 */
files: Array<string>, rivals: Array<string>,
/**
 * Each has a question, its answers, and perhaps a hint.
 */
questions: Array<Array<string>>, lessonSize: string, lesson: LessonOptions, };
export type Download = { what: string, notes: Array<Note>, warnings: Array<Note>, };
export type Field = { name: string,
/**
 * None if the table lacks the column so far.
 */
col: number | null, input: Input, help: string, choices: Array<string>, };
export type FileSelection = {
/**
 * None if the files are only companions, such as a palette.
 */
input: string | null, flags: { [key in string]: string },
/**
 * The other files that could be the input.
 */
rivals: Array<string>,
/**
 * A table of questions for a mystery picture.
 */
quiz: string | null,
/**
 * The saved work files among them.
 */
works: Array<string>, };
export type Form = { sheet: string,
/**
 * The name that the table's sheet usually has.
 */
table: string, fields: Array<Field>, rows: Array<FormRow>, pictures: Array<OfferedPicture>, words: Words, };
export type FormRow = { row: number,
/**
 * One for each field.
 */
values: Array<string>,
/**
 * Its row on `MONSTERS`.
 */
species: number | null, };
export type FrameInfo = { width: number, height: number, palette: Array<number>, numbers: { [key in string]: number }, isBusy: boolean, player: Player | null,
/**
 * A question, or what became of one.
 */
prompt: string, isAsking: boolean, hasWeapon: boolean, counters: Array<[string, number]>,
/**
 * The number of the rule that applied last, and its event and subject.
 */
lastRule: [number, string] | null, canReplay: boolean, isContinued: boolean, };
export type Ink = { text: string,
/**
 * None keeps the cell's fill, and an empty one clears it.
 */
fill: string | null, };
export type Input = "text" | "name" | "placing" | "lines" | "number" | "picture" | "surface" | "items" | "test" | "actions";
export type LessonOptions = { title: string, pick: string, seed: string,
/**
 * A name on each line.
 */
pupils: string, };
export type Link = { link: string, listing: Listing,
/**
 * The names of the settings that go with it.
 */
settings: Array<string>, };
export type Listing = { parts: Array<SheetExtract>, sheetsLeftOut: Array<string>,
/**
 * The game asks questions, and their answers are among the cells.
 */
hasAnswers: boolean, };
export type Look = { text: string,
/**
 * The cell's own fill, and the colour to show.
 */
fill: string | null, colour: string | null, brush: number | null, isFormula: boolean, isCovered: boolean, };
export type Mention = { "kind": "setting",
/**
 * Such as `size`.
 */
name: string,
/**
 * The value to give it, if the message has one.
 */
value: string | null, } | { "kind": "command",
/**
 * Such as `export`.
 */
name: string,
/**
 * For `new`, the starter. For the others, a setting to give it.
 */
argument: string | null, } | { "kind": "newWorkbook" } | { "kind": "into" } | { "kind": "numberedFiles" };
export type Message = Part[];
export type Note = {
/**
 * Its sheet and cell, as a spreadsheet spells them; empty if it has none.
 */
place: string, cell: string | null, message: Message, };
export type OfferedPicture = {
/**
 * As a cell names it.
 */
value: string, art: Art | null,
/**
 * It is built in, and only for a wall, a floor or a ceiling.
 */
isSurface: boolean, };
export type Opened = { title: string, flags: { [key in string]: string }, reading: { [key in string]: string } | null, };
export type Order = { call: Call, product: Product, isLife: boolean,
/**
 * The sheet of another level to start on.
 */
level?: string | null,
/**
 * A game to replay.
 */
recording?: string | null,
/**
 * For a product of one frame: that one's number in the sequence, if it is not the start.
 */
frame?: number | null,
/**
 * The name of the workbook to add to.
 */
into?: string | null, };
export type Outcome = "won" | "fights" | "endless" | "notWon";
export type Part = string | Mention;
export type Plan = {
/**
 * The sheet of the walls.
 */
sheet: string,
/**
 * Where X1, Y1, X2 and Y2 are, and the row for another wall.
 */
columns: [number, number, number, number], freeRow: number, walls: Array<Wall>, things: Array<Thing>, };
export type Played = { flags: { [key in string]: string }, recording: string | null, };
export type Player = { sheet: string, x: number, y: number, heading: number, };
export type Point = { sheet: string,
/**
 * A column and a row, or in a segment map's own units.
 */
x: number, y: number,
/**
 * The floor's, on a map that is painted by hand.
 */
fill: string | null, };
export type ProblemInfo = { file: string | null, sheet: string | null, cell: string | null, cause: Message, help: Message, isRefusal: boolean, };
export type Product = "playable" | "game" | "sealed" | "frame" | "sequence" | "flipbook" | "png" | "gif" | "rle" | "tiles" | "numbers" | "lesson" | "key" | "escape";
export type Quiz = {
/**
 * Each question, its answers and any hint, as they would be typed.
 */
rows: Array<Array<string>>, notes: Array<Note>, };
export type Report = { kind: string | null, sheet: string | null, range: string | null, evidence: string, facts: Array<[string, string]>, notes: Array<Note>, warnings: Array<Note>, problems: Array<ProblemInfo>, otherReadings: Array<Choice>, sheets: Array<Tab>, wadLevels: Array<string>, isXlsx: boolean, isText: boolean,
/**
 * None while there is a problem.
 */
picture: FrameInfo | null, settings: Array<Setting>, };
export type Request = { "file": { name: string, } } | { "keepFiles": { names: Array<string>, } } | { "choose": { names: Array<string>, } } | { "starter": { call: Call, } } | { "read": { call: Call, view: View, } } | { "accept": Record<string, never> } | { "thumbnail": Record<string, never> } | { "fixReading": Record<string, never> } | { "prepare": { sheet: string, } } | { "resize": { sheet: string, range: string, } } | { "show": { sheet: string, } } | { "play": { keys: string, ticks: number, } } | { "answer": { text: string, } } | { "played": Record<string, never> } | { "reel": { order: Order, } } | { "reelFrame": { index: number, } } | { "make": { order: Order, } } | { "quiz": { name: string, isPair: boolean, } } | { "pupils": { name: string, } } | { "mysteryPicture": { order: Order, } } | { "convert": Record<string, never> } | { "sourceWorkbook": { isWhole: boolean, } } | { "pack": { description: Description, } } | { "unpack": { name: string, } } | { "change": { change: Change, } } | { "form": { sheet: string, row: number | null, } } | { "judge": { call: Call, hasCells: boolean, } } | { "firstSheet": { order: Order, } } | { "blankPicture": { width: number, height: number, } } | { "link": { title: string, } } | { "unlink": { link: string, } };
export type Role = "map" | "heights" | "board" | "tiles" | "painting" | "textures" | "palette" | "segments" | "table";
export type RowEdit = {
/**
 * None for a new last row.
 */
row: number | null,
/**
 * By column.
 */
values: { [key in string]: string }, };
export type SequenceInfo = { count: number,
/**
 * The number of the first frame, and what is added for each next one.
 */
first: number, step: number, fps: number, };
export type Setting = { name: string, group: string,
/**
 * What a value looks like; empty for a switch.
 */
shape: string, purpose: Message, default: Message | null, choices: Array<string>, value: string | null, changesPicture: boolean, products: Array<Product>, };
export type SheetExtract = { sheet: string,
/**
 * None if the cells that are read are all blank.
 */
range: string | null,
/**
 * Some of the sheet's values are not read, and are left out.
 */
hasMore: boolean, };
export type SheetPicture = { width: number, height: number,
/**
 * Left, top, width, height, the index of its style, and its text.
 */
cells: Array<[number, number, number, number, number, string]>, styles: Array<CellStyle>,
/**
 * Where a new printed page starts, across and down.
 */
pageBreaks: [Array<number>, Array<number>], };
export type SheetView = { name: string, role: Role,
/**
 * The top, left, bottom and right of the cells that are read.
 */
range: [number, number, number, number] | null, looks: Array<Look>, brushes: Array<Brush>, widths: { [key in number]: number },
/**
 * The row, column and width of each line along a cell's top, and of each along a cell's left.
 */
thinWalls: [Array<[number, number, number]>, Array<[number, number, number]>] | null,
/**
 * The side of a picture on `TEXTURES`, and how many are side by side.
 */
pictures: [number, number] | null, plan: Plan | null,
/**
 * For a map of cells, the name of its sheet of heights, whether or not that is there yet.
 */
heights: string | null,
/**
 * A table's column, and the words that it takes.
 */
choices: [number, Array<string>] | null,
/**
 * The usual name of the table that it holds, if its rows have forms.
 */
table: string | null, additions: Array<Addition>, sprites: Array<SpriteMark>,
/**
 * For a sheet of heights, the rows and columns of its map's walls, and of its doors.
 */
barriers: [Array<[number, number]>, Array<[number, number]>] | null, };
export type SourceWorkbook = {
/**
 * What was copied, if some cells were left out.
 */
listing: Listing | null,
/**
 * Warnings of what a conversion loses, and of hidden sheets.
 */
losses: Array<string>,
/**
 * The settings that a workbook cannot hold.
 */
unstored: Array<string>, };
export type SpriteMark = { row: number, x: number, y: number, label: string, art: Art | null, };
export type Stroke = { sheet: string, inks: Array<Ink>,
/**
 * Each is a row, a column and the number of an ink.
 */
cells: Array<[number, number, number]>, };
export type Tab = { name: string, isLevel: boolean,
/**
 * It is named as one of a game's tables.
 */
isTable: boolean,
/**
 * Its name says what it is, so it would stop working under another.
 */
isReserved: boolean, };
export type Thing = { row: number, x: number, y: number, kind: string, };
export type Unpacked = { description: Description,
/**
 * The length of each file in the bytes that come with this answer.
 */
lengths: Array<number>, };
export type Verdict = { outcome: Outcome, notes: Array<Note>,
/**
 * As far as the tour got.
 */
way: Array<Player>, };
export type View = {
/**
 * The sheet of another level to start on.
 */
level: string | null,
/**
 * A game has begun, so it shows its counters, and goes on from where the player stands.
 */
isInPlay: boolean,
/**
 * For the match game, if the work has none, so that its throws do not repeat.
 */
seed: number,
/**
 * Play as the game's workbook does.
 */
isInTurns: boolean,
/**
 * The generation that a Life board has been run to.
 */
generation: number, };
export type Wall = { row: number, ends: [number, number, number, number], isDoor: boolean, };
export type Words = { things: Array<string>, items: Array<string>, counters: Array<string>, replies: Array<string>, maps: Array<string>, };
export const LABELS: Record<string, string> = {
  "age": "Age",
  "ammo": "Ammo",
  "as": "Read as",
  "background": "Background",
  "camera": "Camera",
  "ceiling-texture": "Ceiling texture",
  "cell-pixels": "Cell pixels",
  "cells": "Cells",
  "colours": "Number of colours",
  "dither": "Dither",
  "doom-rules": "Doom rules",
  "door-slide": "Door slide",
  "door-wait": "Door wait",
  "edge": "Edge",
  "every": "Every",
  "exit": "Exit symbol",
  "face-textures": "Face textures",
  "flipbook": "Flipbook",
  "floor": "Floor symbols",
  "floor-texture": "Floor texture",
  "fog": "Fog",
  "force": "“Replace it in the download”",
  "fov": "Field of view",
  "fps": "Frames a second",
  "frames": "Frames",
  "from": "First frame",
  "game": "Play in turns",
  "game-title": "Game title",
  "generations": "Generations",
  "god": "No damage",
  "heading": "Heading",
  "health": "Health",
  "heights": "Heights",
  "hud": "Weapon and counters",
  "imp-damage": "Imp damage",
  "imp-health": "Imp health",
  "iwad": "“Add files that go with it…”",
  "key-only": "Key only",
  "last": "Last frame only",
  "level": "Level",
  "level-tally": "Level tally",
  "lives": "Lives",
  "look": "Look",
  "map-ranges": "Maps' ranges",
  "map-view": "View",
  "margin": "Margin",
  "medkit": "Medkit",
  "minimap": "Minimap",
  "monsters": "Monsters",
  "moves": "Moves",
  "name": "Sheet name",
  "numbers": "Numbers",
  "palette": "Palette",
  "pick": "Pick",
  "pistol-damage": "Pistol damage",
  "player-weapon": "Player weapon",
  "pos": "Start position",
  "projection": "Projection",
  "pupils": "Pupils",
  "questions": "Questions",
  "radius": "Radius",
  "range": "Range",
  "rounds": "Rounds",
  "rule": "Rule",
  "save-code": "Save code",
  "scale": "Scale",
  "score": "Score",
  "sealed": "Player's edition",
  "sector-size": "Sector size",
  "seed": "Seed",
  "sheet": "Sheet",
  "shotgun-damage": "Shotgun damage",
  "size": "Size",
  "sky-texture": "Sky texture",
  "spacing": "Spacing",
  "spin": "Spin",
  "start": "Player symbol",
  "stats": "Stats",
  "status-bar-texture": "Status bar texture",
  "still": "Still world",
  "symbol-meanings": "Symbols' meanings",
  "texture-size": "Texture size",
  "textures-per-row": "Textures per row",
  "tile": "Tile size",
  "title": "Title",
  "to": "Last frame",
  "tour": "Tour",
  "turn-limit": "Turn limit",
  "turns": "Turns",
  "up": "Up axis",
  "wall": "Wall symbols",
  "wall-height": "Wall height",
  "weapon-textures": "Weapon textures",
  "whole": "Whole world",
  "xray": "X-ray",
  "zombie-damage": "Zombie damage",
  "zombie-health": "Zombie health"
};
