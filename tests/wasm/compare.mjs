// Wants the same bytes from the library in WebAssembly as from the command: node compare.mjs MODULE COMMAND

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Each is a format and a call. "into" adds to the call's own input.
const JOBS = [
  "xlsx render workbooks/grid.xlsx",
  "png render workbooks/segments.xlsx --minimap",
  "xlsx export workbooks/dungeon.xlsx --hud --to=30",
  "gif export workbooks/tiles.xlsx --frames=5",
  "xlsx export workbooks/match.xlsx --flipbook",
  "xlsx life workbooks/life.xlsx --generations=20",
  "rle life workbooks/life.xlsx --generations=20",
  "xlsx compile workbooks/grid.xlsx --size=16x12",
  "xlsx new segments",
  "xlsx new maze --seed=7 --monsters=3",
  "gif life workbooks/life.xlsx --generations=20 --age=yes",
  "xlsx life workbooks/wireworld.xlsx --generations=20",
  "into life workbooks/life.xlsx --generations=3",
];

const [modulePath, command] = process.argv.slice(2);

// rust_xlsxwriter asks the time, for a date that we then replace. Nothing else may reach outside the module.
function standIn(name) {
  if (name.startsWith("__wbg_now_")) return Date.now;
  return () => {
    throw new Error(`the module called ${name}`);
  };
}

const module = new WebAssembly.Module(readFileSync(modulePath));
const imports = {};
for (const { module: group, name } of WebAssembly.Module.imports(module)) {
  imports[group] = { ...imports[group], [name]: standIn(name) };
}
const wasm = new WebAssembly.Instance(module, imports).exports;

function fromWasm(pieces) {
  for (const piece of pieces) {
    const start = wasm.give(piece.length);
    new Uint8Array(wasm.memory.buffer, start, piece.length).set(piece);
  }
  const length = wasm.run();
  return Buffer.from(wasm.memory.buffer, wasm.result(), length);
}

function fromCommand(format, words, input) {
  const options = { maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "ignore"] };
  if (format !== "into") return execFileSync(command, [...words, "-o", "-", "--format", format], options);
  const folder = mkdtempSync(join(tmpdir(), "sheetcast-"));
  const workbook = join(folder, "book.xlsx");
  writeFileSync(workbook, input);
  execFileSync(command, [...words, "--into", workbook], options);
  const bytes = readFileSync(workbook);
  rmSync(folder, { recursive: true });
  return bytes;
}

for (const job of JOBS) {
  const [format, ...words] = job.split(" ");
  const input = words[0] === "new" ? Buffer.alloc(0) : readFileSync(words[1]);
  const call = Buffer.from(job.replaceAll(" ", "\n"));
  const got = fromWasm(format === "into" ? [call, input, input] : [call, input]);
  if (got.equals(fromCommand(format, words, input))) {
    console.log(`the same ${got.length} bytes: ${job}`);
  } else {
    console.error(`DIFFERENT: ${job}: ${JSON.stringify(got.subarray(0, 200).toString())}`);
    process.exitCode = 1;
  }
}
