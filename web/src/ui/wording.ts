// The page's own words for the settings and commands that a message mentions.

import { LABELS } from "../engine/generated";
import type { Mention, Message } from "../engine/protocol";

const OUTPUTS = { newWorkbook: "a new workbook", into: "“in a copy of another workbook”", numberedFiles: "a GIF" };
/** Keyed by the command's flag, or by its name if it has no flag. */
const COMMANDS: Record<string, string> = {
  flipbook: "a flipbook",
  game: "the Game workbook",
  questions: "Mystery picture",
  export: "Sequence",
};

export function labelOf(name: string): string {
  return LABELS[name] ?? name;
}

export function capitalised(text: string): string {
  // A file's or a sheet's name keeps its case.
  return /^[a-z]+(?![\w.-]*[\d._])/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export function wordsFor(mention: Mention): string {
  if (mention.kind === "setting") return labelOf(mention.name) + (mention.value ? `: ${mention.value}` : "");
  if (mention.kind !== "command") return OUTPUTS[mention.kind];
  const { name, argument } = mention;
  if (name === "new") return argument === "quiz" ? "the table under Make a lesson" : "a starter under New";
  if (name === "play" && argument) return labelOf(argument);
  return COMMANDS[argument ?? name] ?? name;
}

export function plainText(message: Message): string {
  return message.map((part) => (typeof part === "string" ? part : wordsFor(part))).join("");
}
