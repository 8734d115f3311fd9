// A whole game or lesson is made by pointing, and the command reads it alike.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, ROOT, scratch } from "./browser.js";
import { assertSame, assertShows, cellsOf, file, MAZE, python, rendered, valuesOf, visiting } from "./support.js";

const LAPTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const source = (visit) => visit.take("Source workbook");

/** A table's rows, each by its headers, as openpyxl reads them. */
function rowsOf(workbook, sheet) {
  const script = `
import io, json, sys, openpyxl
headers, *rows = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read()))[${JSON.stringify(sheet)}].values
named = [{name: value for name, value in zip(headers, row) if value is not None} for row in rows]
print(json.dumps([row for row in named if row]))`;
  return JSON.parse(python(script, workbook));
}

async function press(visit, keys) {
  await visit.page.getByLabel("The live picture").focus();
  for (const key of keys) await visit.page.keyboard.press(key);
  // A step takes a quarter of a second at most.
  await visit.page.waitForTimeout(300 * keys.length);
  await visit.page.keyboard.press("Escape");
  await visit.settled();
}

async function assertAllInView(page, locator) {
  const { width, height } = page.viewportSize();
  const boxes = await locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length > 0);
  for (const box of boxes) assert.ok(box.left >= 0 && box.right <= width && box.bottom <= height, JSON.stringify(box));
}

visiting(
  "each task of the first screen leads to something that works, with every download in view",
  async (visit, page) => {
    await assertAllInView(page, page.locator("dialog.start button"));
    for (const task of ["A 3D game", "A flat game", "A picture", "Life", "Dungeon", "Tile world"]) {
      await visit.begin(task);
      assert.equal(await page.locator("dialog, .problem-list").count(), 0, task);
      await assertAllInView(page, page.locator(".downloads :is(button, select)"));
    }
    for (const task of ["A lesson", "Colour by number", "Escape room"]) {
      await visit.begin(task);
      await page.getByRole("img", { name: "What a pupil gets" }).waitFor();
      await visit.downloaded("Lesson for pupils");
      await visit.click(/^Close$/);
    }
  },
  { ...LAPTOP, staysAtStart: true },
);

visiting("a villager is added, told what to swap, and judged", async (visit) => {
  await visit.begin("A flat game");
  assert.match(await visit.verdict(), /can be won/);
  await visit.drag("P12", "P12", "right");
  assert.match(await visit.verdict(), /cannot be won: nothing within reach gives "red key"/);
  await visit.put("New villager", "J5");
  await visit.fill("Gives", "red key");
  await visit.fill("Costs", "2 gems");
  assert.match(await visit.verdict(), /cannot be won/);
  await visit.put("New gem", "E12");
  await visit.drag("F12", "F12");
  assert.match(await visit.verdict(), /can be won/);
  await visit.drag("J5", "L6");

  const workbook = await source(visit);
  assert.deepEqual(valuesOf(workbook, "MAP", "J5", "L6", "E12", "F12", "P12"), [null, "v1", "g1", "g1", null]);
  const villager = rowsOf(workbook, "LEGEND").find((row) => row.Symbol === "v1");
  assert.deepEqual([villager.Gives, villager.Costs, villager.Says], ["red key", "2 gems", "Hello!"]);
  assertSame(await visit.picture(), rendered(file("made.xlsx", workbook)), "the pictures");
  assert.doesNotMatch(command("check", "made.xlsx", "--game").toString(), /warning/);
});

visiting("a rule is completed, its mistake is marked, and its counter shows in play", async (visit, page) => {
  await visit.begin("A flat game");
  await visit.put("New gem", "G7");
  await visit.click("Add a level, rules");
  await visit.click(/^Rules/);
  await visit.click("An empty rule");
  await page.getByLabel("When").selectOption("enter");
  await page.getByLabel("What", { exact: true }).selectOption("gem");
  const then = page.getByLabel("Then");
  await then.pressSequentially("luck = luck + 7; every red_d");
  await page.locator(".mistake mark").waitFor();
  await then.press("Enter");
  await then.pressSequentially("fl\n");
  assert.equal(await then.inputValue(), "luck = luck + 7; every red_door becomes floor");
  await page.locator(".mistake", { hasText: /^Luck is set, and never read/ }).waitFor();

  await press(visit, "d");
  await assertShows(page.locator(".counters"), /luck 7.*Last rule: 1, enter gem/);
  await assertShows(page.locator(".rule"), /applied last/);
});

visiting("levels are added and deleted, and the later ones move up", async (visit) => {
  await visit.begin("A 3D game");
  for (const cell of ["H6", "J8"]) {
    await visit.click("Add a level, rules");
    await visit.click(/^Level /);
    await visit.put("New chest", cell);
  }
  assert.match(await visit.verdict(), /can be won/);
  await visit.click("MAP2", "tab");
  await visit.click("Delete the sheet MAP2");
  await visit.click(/^Delete$/);
  const workbook = await source(visit);
  assert.deepEqual(valuesOf(workbook, "MAP2", "H6", "J8"), [null, "c2"]);
  assert.match(command("check", file("levels.xlsx", workbook)).toString(), /levels\W+2/);
});

visiting("a tile world's sprites are dragged, and a new room is renamed with its doors", async (visit, page) => {
  await visit.begin("Tile world");
  await visit.put("New room", "H10");
  await visit.drag("H10", "H11");
  await visit.click("ROOM1", "tab");
  await visit.click("Rename ROOM1");
  await page.getByLabel("The new name").fill("SHED");
  await visit.click(/^Rename$/);
  const doors = rowsOf(await source(visit), "SPRITES").slice(-2);
  assert.deepEqual(
    doors.map(({ Cell, Tag }) => [Cell, Tag]),
    [
      ["SHED!E7", "TILES!H11"],
      ["H11", "SHED!E6"],
    ],
  );
});

visiting("quick taps all count, and play goes on from there after an edit", async (visit) => {
  await visit.begin("A flat game");
  await visit.click("In turns", "checkbox");
  await press(visit, "dddddd");
  const inTurns = await visit.picture();
  assertSame(inTurns, rendered(file("flat.xlsx", await source(visit)), "--game", "--moves", "d6"), "the pictures");
  await visit.click("In turns", "checkbox");
  await press(visit, "dddddd");
  const walked = await visit.picture();
  await visit.type("A20", "a note");
  assertSame(await visit.picture(), walked, "the pictures");
});

visiting("a sheet keeps its brush while another is looked at", async (visit) => {
  await visit.begin("A flat game");
  await visit.click("Red key (k)", "radio");
  await visit.click("Paint its picture");
  await visit.click("MAP", "tab");
  assert.equal(await visit.page.locator(".brush-name strong").textContent(), "Red key (k)");
});

visiting("a picture that a thing has is not deleted", async (visit) => {
  await visit.begin("A flat game");
  await visit.click("Red key (k)", "radio");
  await visit.click("Paint its picture");
  await visit.click("Delete this picture");
  assert.match(await visit.page.locator("dialog[open]").textContent(), /has this picture/);
  assert.match(await visit.verdict(), /can be won/);
});

visiting("strokes that wait are saved, shared and downloaded", async (visit) => {
  for (const cell of ["E6", "E7", "F8"]) await visit.put("Brick wall", cell);
  const drawn = await visit.picture();
  await visit.reload();
  assertSame(await visit.picture(), drawn, "the pictures");
  await visit.put("A barrel", "G8");
  await visit.put("A barrel", "H8");
  assert.deepEqual(valuesOf(await source(visit), "MAP", "E6", "E7", "F8", "G8", "H8"), [2, 2, 2, "b", "b"]);
  assertSame(await visit.picture(), rendered(file("drawn.xlsx", await source(visit))), "the pictures");
});

visiting("a blank picture takes any colour, keeps its colours in place, and is cropped", async (visit, page) => {
  await visit.begin("Blank picture");
  await visit.click("Start drawing");
  const colours = () => page.getByRole("radio").evaluateAll((all) => all.map((each) => each.title));
  const before = await colours();
  await page.getByLabel("Any colour").fill("#123456");
  await visit.drag("B2", "D2");
  assert.deepEqual(await colours(), [...before, "#123456"]);
  await visit.click("Select");
  await visit.drag("B2", "E3");
  await visit.click("Crop to the selection");
  assert.deepEqual(cellsOf(await source(visit), "PICTURE", "C2"), [[null, "123456"]]);
  const [ink, none] = [[0x12, 0x34, 0x56, 255], Array(4).fill(0)];
  assert.deepEqual([...(await visit.picture())], [ink, ink, ink, ...Array(5).fill(none)].flat());
});

visiting("an SVG opens, and is cropped", async (visit, page) => {
  await visit.open(file("fish.svg", readFileSync(join(ROOT, "docs/pictures/fish.svg"))));
  await visit.click("Crop…");
  await page.getByLabel("Width").fill("20");
  await page.getByLabel("Height").fill("10");
  await visit.click(/^Crop$/);
  await page.getByText("fish cropped.png").waitFor();
  assert.equal((await visit.picture()).length, 20 * 10 * 4);
});

visiting("an AVIF opens in its own colour", async (visit) => {
  const path = join(scratch, "blue.avif");
  execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", "color=0x3366CC:s=64x48", "-frames:v", "1", path]);
  await visit.open("blue.avif");
  await visit.page.getByText("has no cells of its own").waitFor();
  const [red, green, blue] = await visit.picture();
  assert.ok(Math.hypot(red - 0x33, green - 0x66, blue - 0xcc) < 12, String([red, green, blue]));
});

visiting("the chart's preview has the download's numbers in its colours", async (visit, page) => {
  await visit.begin("A picture");
  await visit.click("Printed chart", "tab");
  const preview = page.getByRole("img", { name: "The colour-by-number" });
  const read = (canvas) => [
    ...new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)),
  ];
  const shown = (await preview.evaluate(read)).map((rgba) =>
    Buffer.from(Uint32Array.of(rgba).buffer).toString("hex", 0, 3).toUpperCase(),
  );
  const script = `
import io, json, sys, openpyxl
sheet = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read())).worksheets[0]
print(json.dumps([cell.fill.fgColor.rgb[2:] for row in sheet for cell in row if cell.fill.fill_type]))`;
  const fills = JSON.parse(python(script, await visit.take("Colour by number")));
  assert.ok(fills.length > 3);
  assert.deepEqual(
    fills.filter((fill) => !shown.includes(fill)),
    [],
  );
});

visiting("a pasted maze or wrapped link opens as new work", async (visit, page) => {
  const link = await visit.link();
  await visit.click("Close");
  await visit.goTo("E5");
  await visit.paste({ "text/plain": MAZE });
  assertSame(await visit.picture(), rendered(file("maze.txt", MAZE)), "the pictures");
  await visit.goTo("B2");
  await visit.paste({ "text/plain": link.replace(/.{70}/g, "$&\n> ") });
  assert.match(await page.title(), /^Rooms/);
});

visiting("a Life board is cleared, and drawing keeps its generation", async (visit, page) => {
  await visit.begin("Life");
  await visit.click("Step");
  await visit.click("Clear");
  await visit.drag("H8", "J8");
  await assertShows(page.locator(".counters"), /Generation 1, alive 3/);
});

visiting(
  "on a phone a finger scrolls until a brush is chosen, and every brush is in reach",
  async (visit, page) => {
    await visit.begin("Dungeon");
    const scrolls = () =>
      page.locator(".grid canvas").evaluate((canvas) => getComputedStyle(canvas).touchAction !== "pinch-zoom");
    assert.ok(await scrolls());
    const isWhole = (row) => row.scrollWidth <= row.clientWidth && row.scrollHeight <= row.clientHeight;
    assert.ok(await page.locator(".brushes").evaluate(isWhole));
    await visit.click("A barrel", "radio");
    assert.ok(!(await scrolls()));
  },
  PHONE,
);

visiting("undo in the lesson's form stops at the drawing", async (visit, page) => {
  await visit.begin("Blank picture");
  await visit.click("Start drawing");
  await page.keyboard.press("Space");
  await visit.settled();
  const drawn = await visit.picture();
  await visit.click("Make a lesson");
  await page.getByLabel("Title").fill("Sums");
  await page.keyboard.press("Tab");
  await visit.settled();
  for (let presses = 0; presses < 3; presses++) {
    await page.keyboard.press("Control+z");
    await visit.settled();
  }
  assert.equal(await page.getByLabel("Title").inputValue(), "");
  await page.keyboard.press("Escape");
  assert.ok((await visit.picture()).equals(drawn));
  await visit.click("Undo");
  assert.ok(!(await visit.picture()).equals(drawn));
});

visiting("a thing is deleted only after a question, and its rule goes with it", async (visit) => {
  await visit.begin("A flat game");
  await visit.put("New crate", "G7");
  await visit.click("Delete it");
  await visit.click("Keep it");
  assert.equal(rowsOf(await source(visit), "RULES").length, 1);
  await visit.click("Delete it");
  await visit.click(/^Delete$/);
  assert.deepEqual(rowsOf(await source(visit), "RULES"), []);
});

visiting(
  "the downloads stay in view during a game of two levels",
  async (visit, page) => {
    await visit.begin("A flat game");
    await visit.put("New question", "G9");
    await visit.click("Add a level, rules and more");
    await visit.click(/^Level/);
    await press(visit, "d");
    await assertAllInView(page, page.locator(".downloads :is(button, select, label)"));
  },
  LAPTOP,
);
