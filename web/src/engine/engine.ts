// One instance of the WebAssembly library, in its own worker.

import { Cancelled, Failure } from "./failures";
import type { Bytes, FromWorker, Requests, ToWorker, ProblemInfo } from "./protocol";

/** The bundler puts the text of `worker.ts` here. */
declare const WORKER_SCRIPT: string;

export type Files = Map<string, Bytes>;

export interface Answer<Done> {
  done: Done;
  bytes: Bytes;
}

interface PendingRequest {
  resolve(answer: Answer<never>): void;
  reject(error: Error): void;
}

const workerUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  // Many times as fast as Uint8Array.from, which matters for the multi-megabyte module.
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

async function compiled(holder: HTMLElement | null): Promise<WebAssembly.Module> {
  const packed = holder?.textContent ?? "";
  holder?.remove();
  const unpacked = new Response(fromBase64(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
}

const library = compiled(document.getElementById("module"));

function crashed(detail: string): Failure {
  return Failure.of(
    `sheetcast ran out of memory, or met a fault of its own (${detail})`,
    "your work is as it was; try a smaller file, a smaller size or fewer frames",
  );
}

export class Engine {
  onProgress?: (done: number, total: number) => void;
  private readonly worker = new Worker(workerUrl);
  /** Requests wait for this promise. The worker starts while the library is still being compiled. */
  readonly ready = library.then((module) => this.worker.postMessage({ module } satisfies ToWorker));
  private readonly pendingRequests: PendingRequest[] = [];
  private stopReason?: Error;
  private files: Files = new Map();

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => this.stop(crashed(event.message));
  }

  get isStopped(): boolean {
    return this.stopReason !== undefined;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    request: Requests[Name][0],
    bytes: Bytes = new Uint8Array(),
  ): Promise<Answer<Requests[Name][1]>> {
    await this.ready;
    return new Promise((resolve, reject) => {
      if (this.stopReason) return reject(this.stopReason);
      this.worker.postMessage({ json: JSON.stringify({ [name]: request }), bytes } satisfies ToWorker);
      this.pendingRequests.push({ resolve, reject });
    });
  }

  /** Replaces the engine's files. Only those that changed are sent. */
  async open(files: Files): Promise<void> {
    const old = this.files;
    this.files = files;
    const changed = [...files].filter(([name, bytes]) => old.get(name) !== bytes);
    const hasFewer = [...old.keys()].some((name) => !files.has(name));
    await Promise.all([
      hasFewer && this.ask("keepFiles", { names: [...files.keys()] }),
      ...changed.map(([name, bytes]) => this.ask("file", { name }, bytes)),
    ]);
  }

  /** Terminates the worker for good, and rejects all pending requests. */
  stop(reason: Error = new Cancelled()): void {
    this.stopReason ??= reason;
    this.worker.terminate();
    for (const pending of this.pendingRequests.splice(0)) pending.reject(reason);
  }

  private receive(message: FromWorker): void {
    // After a trap, the module's memory cannot be trusted.
    if ("crash" in message) return this.stop(crashed(message.crash));
    if ("progress" in message) return this.onProgress?.(...message.progress);
    const reply = JSON.parse(message.json) as { done: never } | { problems: ProblemInfo[] };
    const pending = this.pendingRequests.shift();
    if ("problems" in reply) pending?.reject(new Failure(reply.problems));
    else pending?.resolve({ done: reply.done, bytes: message.bytes });
  }
}
