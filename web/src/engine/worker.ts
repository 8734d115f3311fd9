// Handles requests in order, off the main thread.

import { start, type RequestHandler } from "./module";
import type { FromWorker, ToWorker } from "./protocol";

/** Throttles progress messages: this is enough for a progress bar, and frames come by the thousand each second. */
const PROGRESS_GAP_MS = 50;

let answer: RequestHandler;
let lastProgress = 0;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function reportProgress(done: number, total: number): void {
  if (performance.now() - lastProgress < PROGRESS_GAP_MS) return;
  lastProgress = performance.now();
  send({ progress: [done, total] });
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      answer = start(data.module, reportProgress);
    } else {
      const reply = answer(data);
      send(reply, [reply.bytes.buffer]);
    }
  } catch (error) {
    send({ crash: String(error) });
  }
};
