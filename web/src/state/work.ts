// The user's document: a name, and everything that a download depends on.

import type { Files } from "../engine/engine";
import type { Bytes, Call, Description, Flags, LessonOptions, QuizRow } from "../engine/protocol";

/** Immutable, so an old value serves as an undo snapshot. */
export interface Work extends Call {
  name: string;
  files: Files;
  /** The other files that came with the input, and could be opened as the input instead. */
  rivals: string[];
  questions: QuizRow[];
  /** A lesson's width in cells, as typed; empty for the default. */
  lessonSize: string;
  lesson: LessonOptions;
}

const PLAIN_LESSON: LessonOptions = { title: "", pick: "", seed: "", pupils: "" };

/** A longer name is cut off in the list, and may make a path too long for Windows. */
export const MAX_NAME_LENGTH = 80;

/** The input as the user gave it. A video's frames are read from a file that is named after it. */
export function givenName({ input }: Pick<Call, "input">): string {
  return input.replace(/(?<=\.\w+)\.y4m$/, "");
}

function nameFor(input: string): string {
  const path = givenName({ input });
  const name = path.slice(path.lastIndexOf("/") + 1);
  return name === "." ? "pictures" : name.replace(/(?<=.)\.[^.]+$/, "");
}

/** The input's display name. Several pictures picked together are read as the unnamed folder ".". */
export function inputName(call: Call): string {
  return call.input === "." ? "This set of pictures" : givenName(call);
}

/** Makes a work's name safe to use in a file name. */
export function fileStem(name: string): string {
  const allowed = name.replace(/[\\/:*?"<>|\p{C} ]+/gu, " ");
  return allowed.slice(0, MAX_NAME_LENGTH).trim() || "level";
}

export function newWork(input: string, files: Files, more: Partial<Work> = {}): Work {
  const blank = { flags: {}, reading: null, original: null, strokes: [], rivals: [], questions: [], lessonSize: "" };
  return { name: nameFor(input), input, files, ...blank, lesson: PLAIN_LESSON, ...more };
}

export function workOf(input: string, bytes: Bytes, more: Partial<Work> = {}): Work {
  return newWork(input, new Map([[input, bytes]]), more);
}

export function callOf({ input, flags, reading, original, strokes }: Call): Call {
  return { input, flags, reading, original, strokes };
}

export function starterCall(input: string, flags: Flags = {}): Call {
  return { input, flags, reading: null, original: null, strokes: [] };
}

export function descriptionOf(work: Work): Description {
  const { name, files, rivals, questions, lessonSize, lesson } = work;
  return { name, call: callOf(work), files: [...files.keys()], rivals, questions, lessonSize, lesson };
}

export function workFrom({ call, ...rest }: Description, files: Files): Work {
  // Work that an earlier release stored has no `lesson` and no `strokes`.
  return { ...rest, ...starterCall(call.input), ...call, files, lesson: { ...PLAIN_LESSON, ...rest.lesson } };
}

/** Whether the library would read both the same way, so that only the name or the lesson can differ. */
export function hasSameLevel(one: Work, other: Work): boolean {
  return (["input", "files", "flags", "reading", "strokes"] as const).every((key) => one[key] === other[key]);
}

/** The library writes any waiting strokes into each workbook that it gives. */
export function withInput(work: Work, bytes: Bytes, input = work.input): Work {
  return { ...work, input, strokes: [], files: new Map(work.files).set(input, bytes) };
}

/** An empty value removes its flag. */
export function withFlags<Given extends Call>(given: Given, flags: Flags): Given {
  const all = Object.entries({ ...given.flags, ...flags });
  return { ...given, flags: Object.fromEntries(all.filter(([, value]) => value !== "")) };
}
