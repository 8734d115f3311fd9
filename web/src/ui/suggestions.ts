// Completion of the names in a form's fields.

import type { Input, Words } from "../engine/protocol";

/** As many as fit under a field. */
const MAX_SUGGESTIONS = 14;
const ACTIONS = ["this becomes ", "beyond becomes ", "every ", "step", "go to ", "next level", "win", "lose"];

/** What may come after the text `before`, in a test or among actions. */
function inRule(before: string, input: Input, { things, counters, maps }: Words): string[] {
  if (/\bcount\(\s*$/i.test(before)) return things.map((name) => `${name}) `);
  if (/\bevery\s+$/i.test(before)) return things.map((name) => `${name} becomes `);
  if (/(\bbecomes\s+|\b(this|beyond)\s*(=|<>)\s*)$/i.test(before)) return things;
  if (/\bgo to\s+$/i.test(before)) return maps.map((name) => `${name}!`);
  if (input === "actions" && /(^|;)\s*$/.test(before)) return [...ACTIONS, ...counters.map((name) => `${name} = `)];
  const values = [...counters.map((name) => `${name} `), "count(", "random(6) "];
  const isAfterValue = /[\w)]\s+$/.test(before) && !/\b(and|or|not)\s+$/i.test(before);
  if (input === "actions") return isAfterValue ? ["+ ", "- ", "; "] : values;
  return isAfterValue ? ["= ", "> ", "< ", ">= ", "<> ", "and ", "or "] : [...values, "this = ", "beyond = ", "not "];
}

/** Where the name at the end of `typed` starts, and what it could become. */
export function suggest(typed: string, input: Input, words: Words): { start: number; all: string[] } {
  const isRule = input === "test" || input === "actions";
  const start = typed.search(isRule ? /[\p{L}\d_]*$/u : /(\p{L}[\p{L} ]*)?$/u);
  const begun = typed.slice(start).toLowerCase();
  const all = isRule ? inRule(typed.slice(0, start), input, words) : input === "items" ? words.items : [];
  const fitting = all.filter((word) => word.toLowerCase().startsWith(begun) && word.toLowerCase() !== begun);
  return { start, all: fitting.slice(0, MAX_SUGGESTIONS) };
}
