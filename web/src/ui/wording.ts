// The library speaks of commands and flags. This puts its messages in the page's own terms.

import type { Setting } from "../engine/protocol";

/** A mention of a setting, with the value that it should have if the message gives one. */
export interface Mention {
  name: string;
  value?: string;
}

/** For the settings whose names say too little without a command around them. */
const LABELS: Record<string, string> = {
  as: "Read as",
  pos: "Start position",
  fov: "Field of view",
  fps: "Frames a second",
  hud: "Weapon and counters",
  xray: "X-ray",
  god: "No damage",
  game: "Play in turns",
  up: "Up axis",
  "symbol-meanings": "Symbols' meanings",
  wall: "Wall symbols",
  floor: "Floor symbols",
  start: "Player symbol",
  exit: "Exit symbol",
  from: "First frame",
  to: "Last frame",
  last: "Last frame only",
  whole: "Whole world",
  still: "Still world",
  name: "Sheet name",
  tile: "Tile size",
  colours: "Number of colours",
};

const PHRASES: [RegExp, string][] = [
  [/, or start with: sheetcast new quiz/g, ""],
  [/it is for: sheetcast mystery PICTURE --questions FILE/g, "open it under Mystery picture"],
  [/(start with|like this): sheetcast new \w+( -o \S+)?/g, "start from one of the starters at the top of the page"],
  [/sheetcast new match/g, "the Match starter"],
  [
    /(write (it )?(to )?a (new )?(workbook|one)( of its own)?|write elsewhere) with -o/g,
    "put the frames in a new workbook",
  ],
  [/,? or add --force[^;.]*/g, ""],
  [/(export|life) --flipbook|--flipbook/g, "a flipbook"],
  [/--game compiles the whole game/g, "the Game workbook has it all"],
  [/compile, --game and --still keep level floors/g, "a workbook that plays keeps level floors"],
  [/give it with with_file/g, "add that file"],
  [/choose one, like this: --range \S+/g, "choose one"],
  [/give --into /g, "choose "],
  [/give -o another name/g, "rename that sheet"],
  [/, or replace it with --force/g, ""],
  [/--into/g, "adding to a workbook"],
  [/-n \(for export, --frames\)/g, "--generations or --frames"],
  [/(?<![\w-])-n\b/g, "--generations"],
  [/use render or export, without --as/g, "clear --as"],
  [/write a \.gif/g, "take a GIF"],
  [/ on the command line/g, " in Settings"],
  [/run the command again/g, "try again"],
  [/show it with: sheetcast export \S+ -o -/g, "look at it under Sequence"],
  [/(?<!\w)(add|give|pass) (?=--)/g, "set "],
];

export function labelOf(name: string): string {
  return LABELS[name] ?? capitalised(name.replaceAll("-", " "));
}

export function capitalised(text: string): string {
  // A file's or a sheet's name keeps its case.
  return /^[a-z]+(?![\w.-]*[\d._])/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export function inPageTerms(text: string): string {
  return PHRASES.reduce((text, [phrase, ours]) => text.replace(phrase, ours), text);
}

/** Splits a message at its flags. Whatever is in quotes is the user's own text, and stays as it is. */
export function mentionsIn(message: string, settings: Setting[]): (string | Mention)[] {
  const parts: (string | Mention)[] = [];
  let rest = inPageTerms(message);
  for (let found; (found = /"[^"]*"|(?<![\w-])--([a-z]+(?:-[a-z]+)*)/.exec(rest));) {
    const [whole, name] = found;
    parts.push(rest.slice(0, found.index));
    rest = rest.slice(found.index + whole.length);
    const word = /^ ([a-z]+)/.exec(rest)?.[1] ?? "";
    const isChoice = settings.find((setting) => setting.name === name)?.choices.includes(word);
    if (isChoice) rest = rest.slice(word.length + 1);
    parts.push(name ? { name, value: isChoice ? word : undefined } : whole);
  }
  return [...parts, rest];
}
