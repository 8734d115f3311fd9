// What the tests share: one browser, and answers that are found without the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, ROOT, scratch, Visit, written } from "./browser.js";

export const browser = await launch();
after(() => browser.close());

export const starter = (kind) => join(ROOT, `workbooks/${kind}.xlsx`);

/** A test on a first visit to the page, which must make no request and throw no error. */
export function visiting(name, run, options) {
  test(name, async () => {
    const visit = await Visit.start(browser, options);
    try {
      await run(visit, visit.page);
      assert.deepEqual(visit.faults, []);
    } finally {
      await visit.page.context().close();
    }
  });
}

/** Writes a file in the scratch folder, and gives its name. */
export function file(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return name;
}

/** Runs Python in the scratch folder, and gives what it printed. */
export function python(script, input) {
  return execFileSync("python3", ["-c", script], { cwd: scratch, input, maxBuffer: 1 << 30 });
}

/** The value and the fill of some cells, as openpyxl reads them. */
export function cellsOf(workbook, sheet, ...cells) {
  const script = `
import io, json, sys, openpyxl
sheet = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read()))[${JSON.stringify(sheet)}]
cells = [sheet[name] for name in ${JSON.stringify(cells)}]
print(json.dumps([[cell.value, cell.fill.fgColor.rgb[2:] if cell.fill.fill_type else None] for cell in cells]))`;
  return JSON.parse(python(script, workbook));
}

export const valuesOf = (...given) => cellsOf(...given).map(([value]) => value);

/** What the command draws, as RGBA. */
export function rendered(...words) {
  const script = `
import sys
from PIL import Image
sys.stdout.buffer.write(Image.open(sys.stdin.buffer).convert("RGBA").tobytes())`;
  return python(script, written("png", "render", ...words, "--scale", "1"));
}

/** `assert.deepEqual` would print megabytes. */
export function assertSame(bytes, wanted, what = "the bytes") {
  assert.ok(bytes.equals(wanted), `${what} differ: ${bytes.length} bytes, and ${wanted.length} were wanted`);
}

export async function assertShows(locator, pattern) {
  assert.match(await locator.innerText(), pattern);
}

/** Plays a little and pauses. Gives the picture. */
export async function walk(visit) {
  await visit.page.getByLabel("The live picture").press("ArrowRight", { delay: 300 });
  await visit.page.keyboard.press("Escape");
  await visit.settled();
  return visit.picture();
}

export const MAZE = "#######\n#P..#.#\n#.#...#\n#...#X#\n#######\n";
