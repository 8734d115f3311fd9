// What the user is working on.

import type { Files } from "../engine/engine";
import type { Bytes, Call, Flags } from "../engine/protocol";

/** It is never changed in place, so an old one is a step to undo to. */
export interface Work extends Call {
  files: Files;
}

/** The input as the user gave it. A video's frames are read from a file that is named after it. */
export function givenName({ input }: Call): string {
  return input.replace(/(?<=\.\w+)\.y4m$/, "");
}

export function titleOf(call: Call): string {
  const input = givenName(call);
  const name = input.slice(input.lastIndexOf("/") + 1);
  return name === "." ? "pictures" : name.replace(/(?<=.)\.[^.]+$/, "");
}

/** Several pictures that were picked together are the folder that they are in, which has no name. */
export function inputName(call: Call): string {
  return call.input === "." ? "This set of pictures" : givenName(call);
}

export function callOf({ input, flags }: Work): Call {
  return { input, flags };
}

export function workOf(input: string, bytes: Bytes, flags: Flags = {}): Work {
  return { input, flags, files: new Map([[input, bytes]]) };
}

export function withInput(work: Work, bytes: Bytes, input = work.input): Work {
  return { ...work, input, files: new Map(work.files).set(input, bytes) };
}

/** An empty value takes its flag away. */
export function withFlags(work: Work, flags: Flags): Work {
  const all = Object.entries({ ...work.flags, ...flags });
  return { ...work, flags: Object.fromEntries(all.filter(([, value]) => value !== "")) };
}
