// Files of every sort come in, and what is wrong with them is said in the page's terms.

import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { scratch, written } from "./browser.js";
import { assertSame, assertShows, file, MAZE, python, rendered, starter, valuesOf, visiting } from "./support.js";

const TILED_MAP = `<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4" tilecount="2" columns="2"><image source="art.png" width="8" height="4"/></tileset>
<layer width="2" height="2"><data encoding="csv">1,2,2,1</data></layer></map>`;
const ROOM = "v 0 0 0\nv 6 0 0\nv 0 0 6\nv 0 2 0\nv 6 2 0\nv 0 2 6\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\n";

python(`
from PIL import Image
art = Image.new("RGB", (8, 4), "red")
art.paste("blue", (4, 0, 8, 4))
art.save("art.png")`);

visiting("each sort of file is read as the command reads it", async (visit) => {
  const sorts = [
    [file("text.txt", MAZE)],
    [file("commas.csv", MAZE.replace(/(.)(?=.)/g, "$1,"))],
    [file("glider.rle", "x = 3, y = 3\nbo$2bo$3o!\n")],
    [file("room.obj", ROOM)],
    [file("world.tmx", TILED_MAP), "art.png"],
    ["art.png"],
  ];
  for (const files of sorts) {
    await visit.open(...files);
    assertSame(await visit.take("Frame"), written("xlsx", "render", files[0]), files[0]);
  }
});

visiting("a dropped file opens, and a palette that is dropped later joins it", async (visit) => {
  for (const [name, text] of [
    ["dropped.txt", MAZE],
    ["greys.hex", "000000\n555555\naaaaaa\nffffff\n"],
  ]) {
    await visit.drop(file(name, text), text);
  }
  assertSame(await visit.picture(), rendered("dropped.txt", "--palette", "greys.hex"));
});

visiting("a text map, a Tiled map and a pattern can all be drawn on", async (visit) => {
  await visit.open(file("plain.txt", MAZE));
  await visit.type("C2", "#");
  assertSame(await visit.picture(), rendered(file("walled.txt", MAZE.replace("P.", "P#"))));
  assert.deepEqual(valuesOf(await visit.take("Source workbook"), "Sheet1", "B2", "C2"), ["P", "#"]);
  await visit.open(file("world.tmx", TILED_MAP), "art.png");
  await visit.type("A1", "21");
  assert.equal(await visit.textOf("A1"), "21");
  await visit.open(file("acorn.rle", "x = 7, y = 3\nbo$3bo$2o2b3o!\n"));
  await visit.click("Turn it into cells");
  await assertShows(visit.page.locator(".counters"), /alive 7/);
  await visit.drag("B2", "B2");
  await assertShows(visit.page.locator(".counters"), /alive 8/);
});

visiting("another reading is one click away", async (visit, page) => {
  await visit.open(file("marked.txt", MAZE.replace("P", "@")));
  await page.locator(".choices button").first().click();
  await visit.settled();
  assertSame(await visit.picture(), rendered("marked.txt", "--start", "@"));
  await visit.click("Guess again");
  assertSame(await visit.picture(), rendered("marked.txt"));
});

visiting("a problem leads to its cell, keeps the last picture, and goes when it is mended", async (visit, page) => {
  await visit.begin("Angled walls");
  const before = await visit.picture();
  const was = await visit.textOf("B5");
  await visit.type("B5", "far");
  await assertShows(page.locator(".sheet-pane .problems"), /B5.*far/s);
  assertSame(await visit.picture(), before);
  await visit.click("THINGS", "tab");
  await visit.click("MAP · B5");
  assert.equal(await page.getByLabel("The cell's text").inputValue(), "far");
  await visit.type("B5", was);
  await assertShows(page.locator(".sheet-pane .problems"), /^$/);
});

visiting("a remedy names a setting, and never a flag", async (visit, page) => {
  await visit.open(file("north.txt", "#####\n#.#.#\n#...#\n#P#.#\n#####\n"));
  await assertShows(page.getByRole("tabpanel"), /Heading changes that/);
  assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]/);
  await visit.click(/^Heading$/);
  assert.equal(await page.evaluate(() => document.activeElement.id), "setting-heading");
});

visiting(
  "a damaged file, a huge one and a lack of a companion each give a message, and lose nothing",
  async (visit, page) => {
    await visit.type("E5", "b");
    const before = await visit.take("Source workbook");
    truncateSync(join(scratch, file("huge.xlsx", "")), 600e6);
    const failures = [
      [file("cut.xlsx", readFileSync(starter("grid")).subarray(0, 3000)), /cut\.xlsx/],
      ["huge.xlsx", /600 MB/],
      [file("alone.tmx", TILED_MAP), /art\.png.*Add files/s],
    ];
    for (const [name, message] of failures) {
      await visit.open(name);
      await assertShows(page.getByRole("dialog"), message);
      await visit.click(/^OK$/);
    }
    assertSame(await visit.take("Source workbook"), before);
  },
);

visiting("a trap in the module gives a message, and loses nothing", async (visit, page) => {
  await visit.type("E5", "b");
  await visit.trapNextRequest();
  await visit.type("F5", "b");
  await assertShows(page.getByRole("dialog"), /out of memory/);
  await visit.click(/^OK$/);
  await visit.type("I5", "h");
  assert.deepEqual(valuesOf(await visit.take("Source workbook"), "MAP", "E5", "F5", "I5"), ["b", null, "h"]);
});

visiting("names and cells stay text, and the policy forbids any request", async (visit, page) => {
  const markup = "<img src=x onerror=alert(1)>";
  python(`
import openpyxl
book = openpyxl.Workbook()
book.active.title = "${markup}"
for row in ["1111", "1P 1", "1  1", "1111"]:
    book.active.append([cell.strip() or None for cell in row])
book.save("markup.xlsx")`);
  await visit.open("markup.xlsx");
  assert.equal(await page.getByRole("tab", { selected: true }).first().innerText(), markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  const blocked = await page.evaluate(() => {
    fetch(location.href).catch(() => {});
    return new Promise((resolve) =>
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
    );
  });
  assert.equal(blocked, "connect-src");
  visit.faults.length = 0;
});

visiting("of two maps on a sheet, each has a button", async (visit) => {
  const rows = MAZE.trim()
    .split("\n")
    .map((row) => [...row, "", "", ...row].join(","));
  await visit.open(file("two.csv", rows.join("\n")));
  await visit.click("J1:P5");
  assertSame(await visit.picture(), rendered("two.csv", "--range", "J1:P5"));
});

visiting("an animation that is turned into cells keeps every frame", async (visit, page) => {
  await visit.open(file("spin.gif", written("gif", "export", starter("grid"), "--frames", "3", "--scale", "1")));
  await visit.click("Turn it into cells");
  await visit.click("Frame 3", "tab");
  await visit.drag("C3", "C3");
  await visit.click("Sequence", "tab");
  await assertShows(page.locator(".counters"), /of 3/);
});
