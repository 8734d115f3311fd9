// What the page downloads is what the command writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, scratch, written } from "./browser.js";
import { assertSame, assertShows, file, python, rendered, starter, visiting } from "./support.js";

const STARTERS = {
  grid: "Rooms",
  dungeon: "Dungeon",
  segments: "Angled walls",
  life: "Life",
  tiles: "Tile world",
  match: "Match",
};

for (const [kind, button] of Object.entries(STARTERS)) {
  visiting(`each download of the ${kind} starter is the command's file`, async (visit) => {
    await visit.click(button);
    const source = await visit.take("Source workbook");
    assertSame(source, written("xlsx", "new", kind));
    const input = file(`${kind}.xlsx`, source);
    await visit.set("Last frame", "12");
    const sequence = [kind === "life" ? "life" : "export", input, "--to", "12"];
    const wanted = {
      "This frame": written("xlsx", "render", input),
      PNG: written("png", "render", input),
      Sequence: written("xlsx", ...sequence),
      Flipbook: written("xlsx", ...sequence, "--flipbook"),
      GIF: written("gif", ...sequence),
      "Playable workbook": written("xlsx", "compile", input),
      ...(kind === "tiles" && { "Game workbook": written("xlsx", "compile", input, "--game") }),
      ...(kind === "life" && { RLE: written("rle", ...sequence) }),
    };
    for (const [label, bytes] of Object.entries(wanted)) assertSame(await visit.take(label), bytes, label);
    assertSame(await visit.picture(), rendered(input), "the live pictures");
  });
}

visiting("the page opens on the grid starter", async (visit) => {
  assertSame(await visit.take("Source workbook"), written("xlsx", "new", "grid"));
});

visiting("the self-test is the command's", async (visit) => {
  assertSame(await visit.take("Self-test"), written("xlsx", "new", "selftest"));
});

visiting("frames are added to a copy of this workbook, or of another", async (visit, page) => {
  const added = (name, ...words) => {
    command(...words, "--into", name);
    return readFileSync(join(scratch, name));
  };
  const own = file("own.xlsx", readFileSync(starter("grid")));
  await page.getByLabel("Put frames in").selectOption("this");
  assertSame(await visit.take("This frame"), added(own, "render", own));

  const other = file("other.xlsx", readFileSync(starter("tiles")));
  await page.getByLabel("Put frames in").selectOption("another");
  const taken = await visit.take("Flipbook", (button) => visit.pick(button, [other]));
  assertSame(taken, added(other, "export", starter("grid"), "--flipbook"));
});

visiting("a game that was just played is exported, and its frame is where it ended", async (visit, page) => {
  const start = await visit.picture();
  await page.getByLabel("The live picture").focus();
  await page.keyboard.press("ArrowUp", { delay: 300 });
  await page.keyboard.press("KeyD", { delay: 100 });
  await page.keyboard.press("Escape");
  await visit.settled();
  const end = await visit.picture();
  assert.ok(!end.equals(start));
  const lastFrame = `
import sys
from PIL import Image
image = Image.open(sys.stdin.buffer)
image.seek(image.n_frames - 1)
sys.stdout.buffer.write(image.convert("RGBA").resize((96, 64), Image.NEAREST).tobytes())`;
  assertSame(python(lastFrame, await visit.take("PNG")), end, "the frames");
  assertSame(python(lastFrame, await visit.take("GIF")), end, "the last frames");
  await page.getByLabel("the game that I just played").uncheck();
  assertSame(await visit.take("GIF"), written("gif", "export", starter("grid")));
});

visiting("Life steps, runs and pauses", async (visit, page) => {
  await visit.click("Life");
  for (let step = 0; step < 3; step++) await visit.click("Step");
  assertSame(await visit.picture(), rendered(starter("life"), "-n", "3"));
  assertSame(await visit.take("GIF"), written("gif", "life", starter("life"), "-n", "3"));
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByText(/Generation [1-9]\d/).waitFor();
  await visit.click("Pause");
  const [generation] = /\d+/.exec(await page.locator(".counters").innerText());
  assertSame(await visit.picture(), rendered(starter("life"), "-n", generation));
});

visiting("the scrubber shows any frame, forwards and back", async (visit, page) => {
  await visit.click("Life");
  await visit.click("Sequence", "tab");
  for (const generation of ["30", "7"]) {
    await page.getByRole("slider").fill(generation);
    await visit.settled();
    assertSame(await visit.picture(), rendered(starter("life"), "-n", generation));
  }
});

visiting(
  "a copied frame is a table of the picture's colours",
  async (visit, page) => {
    await visit.click("Copy the frame");
    const html = await page.evaluate(async () =>
      (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
    );
    const fills = [...html.matchAll(/<td [^>]*bgcolor="#(\w{6})"/g)].map(([, fill]) => `${fill}ff`);
    assertSame(Buffer.from(fills.join(""), "hex"), rendered(starter("grid")));
    assert.equal(html.match(/<tr/g).length, 64);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visiting("long work shows its progress and can be cancelled, and the page works on", async (visit, page) => {
  await visit.set("Frames", "100000");
  await visit.set("Size", "320x200");
  await visit.click("Take away", "tab");
  await page.getByRole("button", { name: /^GIF/ }).click();
  await page.locator("progress[value]").waitFor();
  await visit.click("Cancel");
  assert.equal(await page.locator("progress, dialog").count(), 0);
  assertSame(await visit.take("PNG"), written("png", "render", starter("grid"), "--size", "320x200"));
  await assertShows(page.locator(".made"), /grid\.png/);
});
