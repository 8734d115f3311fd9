// What the library is asked, and what it answers. The types in generated.ts are made from the crate's own.

import type { Answers, Call, Description, Plan, Request, Shown } from "./generated";

export type * from "./generated";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Flags = Call["flags"];
export type QuizRow = Description["questions"][number];
export type Ends = Plan["columns"];

/** A frame, with the bytes that came with it. */
export interface Picture extends Shown {
  /** Colour numbers, counted from 1. */
  pixels: Bytes;
}

/** Each request's arguments and its answer. Bytes may go with either. */
export type Requests = { [Name in keyof Answers]: [Extract<Request, Record<Name, unknown>>[Name], Answers[Name]] };

/** A request or an answer, on its way to or from the worker. */
export interface Packet {
  json: string;
  bytes: Bytes;
}

export type ToWorker = { module: WebAssembly.Module } | Packet;
export type FromWorker = Packet | { progress: [done: number, total: number] } | { crash: string };
