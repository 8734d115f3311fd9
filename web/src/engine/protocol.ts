// What the library is asked, and what it answers. The crate's `src/page` has the same types.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Flags = Record<string, string>;
export type Product =
  | "playable"
  | "game"
  | "frame"
  | "sequence"
  | "flipbook"
  | "png"
  | "gif"
  | "rle"
  | "tiles"
  | "numbers"
  | "lesson"
  | "key";
export type Role = "map" | "heights" | "board" | "tiles" | "painting" | "textures" | "palette" | "segments" | "table";

export type QuizRow = [question: string, answer: string];

export interface Call {
  input: string;
  /** What the user has set. */
  flags: Flags;
  /** What was guessed, as settings. It is null until the user mends the reading or edits a cell. */
  reading: Flags | null;
  /** The file whose cells were copied into the input, if that was in a format that cannot be edited. */
  original: string | null;
}

/** How the live picture differs from the work. */
export interface View {
  level: string | null;
  isInPlay: boolean;
  seed: number;
}

/** A piece of work, less the bytes of its files. */
export interface Description {
  name: string;
  call: Call;
  files: string[];
  rivals: string[];
  questions: QuizRow[];
  lessonSize: string;
}

/** The cells that go into a link or a converted workbook. */
export interface Listing {
  parts: { sheet: string; range: string | null; hasMore: boolean }[];
  sheetsLeftOut: string[];
}

export interface Intake {
  input: string | null;
  flags: Flags;
  rivals: string[];
  quiz: string | null;
  works: string[];
}

export interface ReelLength {
  count: number;
  /** The number of the first frame, and what is added for each next one. */
  first: number;
  step: number;
  fps: number;
}

export interface Made {
  what: string;
  notes: string[];
  warnings: string[];
}

export interface Trouble {
  file?: string | null;
  sheet?: string | null;
  cell?: string | null;
  cause: string;
  help: string;
  isRefusal?: boolean;
}

export interface Setting {
  name: string;
  group: string;
  /** What a value looks like; empty for a switch. */
  shape: string;
  purpose: string;
  default: string | null;
  choices: string[];
  value: string | null;
  changesPicture: boolean;
  products: Product[];
}

export interface Report {
  kind: string | null;
  sheet: string | null;
  range: string | null;
  evidence: string;
  facts: [string, string][];
  notes: string[];
  warnings: string[];
  problems: Trouble[];
  otherReadings: { what: string; flags: Flags }[];
  sheets: { name: string; isLevel: boolean }[];
  isXlsx: boolean;
  isText: boolean;
  /** Null while there is a problem. */
  picture: Shown | null;
  settings: Setting[];
}

/** What is put in a cell. A fill of null keeps the cell's own, and an empty one clears it. */
export interface Ink {
  text: string;
  fill: string | null;
}

export interface Brush extends Ink {
  label: string;
  colour: string | null;
  /** A square, as RGBA in Base64. */
  art: string | null;
  kind: string | null;
  picture: number | null;
  isSolid: boolean;
}

export interface Look extends Ink {
  colour: string | null;
  brush: number | null;
  isFormula: boolean;
  isCovered: boolean;
}

export type Ends = [x1: number, y1: number, x2: number, y2: number];

export interface Plan {
  sheet: string;
  columns: Ends;
  freeRow: number;
  walls: { row: number; ends: Ends; isDoor: boolean }[];
  things: { row: number; x: number; y: number; kind: string }[];
}

type Line = [row: number, col: number, width: number];

export interface SheetView {
  name: string;
  role: Role;
  range: [top: number, left: number, bottom: number, right: number] | null;
  looks: Look[];
  /** The first one rubs out. */
  brushes: Brush[];
  widths: Record<number, number>;
  thinWalls: [above: Line[], before: Line[]] | null;
  pictures: [side: number, perRow: number] | null;
  plan: Plan | null;
  /** For a map of cells, the name of its sheet of heights, which may not be there yet. */
  heights: string | null;
  choices: [col: number, words: string[]] | null;
}

export interface Player {
  sheet: string;
  x: number;
  y: number;
  heading: number;
}

export interface Shown {
  width: number;
  height: number;
  palette: number[];
  numbers: Record<string, number>;
  isBusy: boolean;
  player: Player | null;
}

/** A frame, with the bytes that came with it. */
export interface Picture extends Shown {
  /** Colour numbers, counted from 1. */
  pixels: Bytes;
}

export interface Order {
  call: Call;
  product: Product;
  isLife: boolean;
  level?: string;
  recording?: string | null;
  frame?: number;
  into?: string;
}

export type Change =
  | { cells: { sheet: string; inks: Ink[]; cells: [row: number, col: number, ink: number][] } }
  | { setting: { name: string; value: string } }
  | { heights: { sheet: string } }
  | { ownPicture: { sheet: string; brush: number } };

type Nothing = Record<string, never>;

/** Each request's arguments and its answer. Bytes may go with either. */
export interface Requests {
  file: [{ name: string }, null];
  keepFiles: [{ names: string[] }, null];
  choose: [{ names: string[] }, Intake];
  starter: [{ call: Pick<Call, "input" | "flags"> }, null];
  read: [{ call: Call; view: View }, Report];
  accept: [Nothing, null];
  thumbnail: [Nothing, Shown | null];
  fixReading: [Nothing, Flags | null];
  show: [{ sheet: string }, SheetView];
  play: [{ keys: string; ticks: number }, Shown];
  played: [Nothing, { flags: Flags; recording: string | null }];
  reel: [{ order: Order }, ReelLength];
  reelFrame: [{ index: number }, Shown];
  make: [{ order: Order }, Made];
  quiz: [{ name: string }, { rows: QuizRow[]; notes: string[] }];
  mysteryPicture: [{ order: Order }, Shown];
  /** Answers whether the workbook is a copy of the cells, and not an import. */
  convert: [Nothing, boolean];
  sourceWorkbook: [{ isWhole: boolean }, { listing: Listing | null; losses: string[]; unstored: string[] }];
  pack: [{ description: Description }, null];
  unpack: [{ name: string }, { description: Description; lengths: number[] }];
  change: [{ change: Change }, { hasFormulas: boolean; picture: number | null }];
  link: [{ title: string }, { link: string; listing: Listing; settings: string[] }];
  unlink: [{ link: string }, { title: string; flags: Flags; reading: Flags | null }];
}

export interface Message {
  json: string;
  bytes: Bytes;
}

export type ToWorker = { module: WebAssembly.Module } | Message;
export type FromWorker = Message | { progress: [done: number, total: number] } | { crash: string };
