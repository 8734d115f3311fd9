// The library's requests and responses. The types in generated.ts are generated from the crate.

import type { Answers, Call, Description, Plan, Request, FrameInfo } from "./generated";

export type * from "./generated";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Flags = Call["flags"];
export type QuizRow = Description["questions"][number];
export type Ends = Plan["columns"];

/** A frame and its pixels. */
export interface Picture extends FrameInfo {
  /** Colour numbers, counted from 1. */
  pixels: Bytes;
}

/** Each request's arguments and response. Either may carry bytes too. */
export type Requests = { [Name in keyof Answers]: [Extract<Request, Record<Name, unknown>>[Name], Answers[Name]] };

/** A serialised request or response, as posted to or from the worker. */
export interface Packet {
  json: string;
  bytes: Bytes;
}

export type ToWorker = { module: WebAssembly.Module } | Packet;
export type FromWorker = Packet | { progress: [done: number, total: number] } | { crash: string };
