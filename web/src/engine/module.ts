// Calls the library. `web/module.rs` is the other side.

import type { Bytes, Packet } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  give(length: number): number;
  answer(): number;
}

export type RequestHandler = (request: Packet) => Packet;

/** A dependency reads the clock, for a date that is later overwritten. Every other import throws. */
function stubImport(name: string): () => number {
  if (name.startsWith("__wbg_now_")) return Date.now;
  return () => {
    throw new Error(`the module called ${name}`);
  };
}

export function start(module: WebAssembly.Module, progress: (done: number, total: number) => void): RequestHandler {
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] = { ...imports[group], [name]: group === "page" ? progress : stubImport(name) };
  }
  const library = new WebAssembly.Instance(module, imports).exports as unknown as Exports;

  // An address past 2 GB arrives as a negative number.
  const unsigned = (address: number): number => address >>> 0;
  const memoryAt = (address: number, length: number): Bytes => new Uint8Array(library.memory.buffer, address, length);

  return ({ json, bytes }) => {
    for (const part of [new TextEncoder().encode(json), bytes]) {
      memoryAt(unsigned(library.give(part.length)), part.length).set(part);
    }
    const places = unsigned(library.answer());
    const [jsonAt = 0, jsonLength = 0, bytesAt = 0, bytesLength = 0] = new Uint32Array(
      library.memory.buffer,
      places,
      4,
    );
    return {
      json: new TextDecoder().decode(memoryAt(jsonAt, jsonLength)),
      bytes: memoryAt(bytesAt, bytesLength).slice(),
    };
  };
}
