// Edits reach the workbook, and the picture follows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, scratch } from "./browser.js";
import { assertSame, assertShows, cellsOf, file, python, rendered, starter, valuesOf, visiting } from "./support.js";

const source = (visit) => visit.take("Source workbook");

async function assertPictureFollows(visit, before) {
  const picture = await visit.picture();
  assert.ok(!picture.equals(before), "the picture has not changed");
  assertSame(picture, rendered(file("edited.xlsx", await source(visit))), "the pictures");
}

visiting("a stroke has no gaps, and is undone and redone as one", async (visit, page) => {
  const [before, original] = [await visit.picture(), await source(visit)];
  await visit.click("Brick wall", "radio");
  await visit.drag("E7", "K7");
  const stroke = [..."EFGHIJK"].map((letter) => `${letter}7`);
  const drawn = await source(visit);
  assert.deepEqual(valuesOf(drawn, "MAP", ...stroke, "E6"), [2, 2, 2, 2, 2, 2, 2, null]);
  await assertPictureFollows(visit, before);
  await page.keyboard.press("Control+z");
  assertSame(await source(visit), original);
  await visit.click("Redo");
  assertSame(await source(visit), drawn);
});

visiting("the box, the fill, the right button and the player's brush", async (visit) => {
  await visit.click("Box");
  await visit.drag("I5", "K7");
  await visit.drag("J6", "J6", "right");
  await visit.click("Fill");
  await visit.click("A medkit", "radio");
  await visit.drag("J6", "J6");
  await visit.click("Draw");
  await visit.click("The player", "radio");
  await visit.drag("E5", "F5");
  const cells = ["I5", "K7", "J6", "H6", "G6", "E5", "F5"];
  assert.deepEqual(valuesOf(await source(visit), "MAP", ...cells), [1, 1, "h", null, null, null, "P"]);
});

visiting("the keyboard alone types, selects, draws and deletes", async (visit, page) => {
  await visit.type("E5", "b");
  await visit.type("A23", "=1+1");
  await visit.goTo("I5");
  for (const key of ["Shift+ArrowRight", "Space", "ArrowUp", "Delete"]) await page.keyboard.press(key);
  const workbook = await source(visit);
  assert.deepEqual(valuesOf(workbook, "MAP", "E5", "I5", "J5", "I4", "A23"), ["b", 1, 1, null, "=1+1"]);
  const type =
    "import io, sys, openpyxl; print(openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read())).active['A23'].data_type)";
  assert.equal(String(python(type, workbook)).trim(), "s");
});

visiting("a resized map is still closed, and a resized board has its new size", async (visit, page) => {
  const resize = async (columns, rows) => {
    await visit.click(/^Resize from/);
    await page.getByLabel("Columns").fill(columns);
    await page.getByLabel("Rows").fill(rows);
    await visit.click(/^Resize$/);
    return JSON.parse(command("check", "--json", file("resized.xlsx", await source(visit))));
  };
  for (const [columns, rows] of [
    ["30", "20"],
    ["12", "25"],
  ]) {
    const { size, warnings, problems } = await resize(columns, rows);
    assert.deepEqual([size, warnings, problems], [`${columns}x${rows}`, [], []]);
  }
  await visit.begin("Life");
  assert.equal((await resize("20", "40")).board, "20x40");
});

visiting("a later level is resized by itself, and then keeps its size", async (visit, page) => {
  const sizes = async () => {
    const name = file("levels.xlsx", await source(visit));
    return ["1", "2"].map((level) => JSON.parse(command("check", "--json", name, "--level", level)).size);
  };
  await visit.begin("Dungeon");
  const [first] = await sizes();
  await visit.click("MAP2", "tab");
  await visit.click(/^Resize from/);
  await page.getByLabel("Columns").fill("20");
  await page.getByLabel("Rows").fill("30");
  await visit.click(/^Resize$/);
  assert.deepEqual(await sizes(), [first, "20x30"]);
  for (const cell of ["D33", "W4", "W33"]) await visit.type(cell, ".");
  assert.deepEqual(await sizes(), [first, "20x30"]);
});

visiting("a wider map takes in what was drawn beside it, and opens no way round a wall", async (visit, page) => {
  await visit.open(file("halves.csv", "1,1,1,1\n1,P,,1\n1,2,2,1\n1,,,1\n1,1,1,1\n"));
  await visit.type("E2", "b");
  await visit.click(/^Resize from/);
  await page.getByLabel("Columns").fill("7");
  await visit.click(/^Resize$/);
  const texts = [];
  for (const cell of ["D2", "E2", "D3", "F3", "G3", "F4"]) texts.push(await visit.textOf(cell));
  assert.deepEqual(texts, ["", "b", "2", "2", "1", ""]);
});

const PASTED = {
  Excel: `<style><!--td {color:black} .xl65 {background:#C00000; mso-pattern:black none;}--></style>
    <table><tr><td class=xl65>2</td><td>&nbsp;</td></tr><tr><td colspan=2 class=xl65></td></tr></table>`,
  "Google Sheets": `<google-sheets-html-origin><table><tr><td style="background-color:rgb(192,0,0)">2</td><td></td></tr>
    <tr><td style="background-color:#c00000"></td><td style="background-color:#c00000"></td></tr></table>`,
  LibreOffice: `<table><tr><td bgcolor="#C00000" rowspan=2>2</td><td><br></td></tr><tr><td bgcolor="#C00000"></td></tr></table>`,
};

for (const [program, html] of Object.entries(PASTED)) {
  visiting(`a block in the form that ${program} copies is pasted with its fills`, async (visit) => {
    await visit.goTo("I5");
    await visit.paste({ "text/html": html, "text/plain": "2\t\r\n\t\r\n" });
    const wanted = [
      [2, "C00000"],
      [null, null],
      [null, "C00000"],
      [null, "C00000"],
    ];
    assert.deepEqual(cellsOf(await source(visit), "MAP", "I5", "J5", "I6", "J6"), wanted);
  });
}

visiting("cells are cut and pasted within the page", async (visit, page) => {
  await visit.goTo("E8");
  for (const key of ["Shift+ArrowRight", "Control+x"]) await page.keyboard.press(key);
  await visit.goTo("I5");
  await page.keyboard.press("Control+v");
  const was = valuesOf(await source(visit), "MAP", "E8", "F8", "I5", "J5");
  assert.deepEqual(was, [null, null, 2, 7]);
});

visiting("a wall's picture is painted, and the view shows it", async (visit, page) => {
  const before = await visit.picture();
  await visit.click("Runes wall", "radio");
  await visit.click("Paint its picture");
  await assertShows(page.getByRole("tab", { selected: true }).first(), /TEXTURES/);
  assertSame(await visit.picture(), before, "the pictures before any paint");
  await visit.click(/^Colour 40$/, "radio");
  const corners = (await page.locator(".address").innerText()).split(":");
  await page.getByLabel("Cells", { exact: true }).press("Space");
  assert.deepEqual(valuesOf(await source(visit), "TEXTURES", ...corners), [40, 40]);
  await assertPictureFollows(visit, before);
});

visiting("a tile is drawn as a way or as a wall, and a Life cell as a mark", async (visit, page) => {
  await visit.begin("Tile world");
  const before = await visit.picture();
  await visit.click(/\(tile 4\)$/, "radio");
  await page.getByLabel("Blocks the way").setChecked(false);
  await visit.drag("E9", "E9");
  await page.getByLabel("Blocks the way").setChecked(true);
  await visit.drag("F9", "F9");
  assert.deepEqual(valuesOf(await source(visit), "TILES", "E9", "F9"), [41, 40]);
  await assertPictureFollows(visit, before);
  await visit.begin("Life");
  const board = await visit.picture();
  await visit.drag("C28", "E28");
  await assertPictureFollows(visit, board);
});

visiting("a drag on the plan adds a segment, and a click finds its row", async (visit, page) => {
  await visit.begin("Angled walls");
  const walls = async () => JSON.parse(command("check", "--json", file("walls.xlsx", await source(visit)))).segments;
  const before = await walls();
  const { x, y, width, height } = await page.getByRole("img", { name: /^A plan/ }).boundingBox();
  await page.mouse.move(x + width * 0.7, y + height * 0.2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.9, y + height * 0.2);
  await page.mouse.up();
  assert.equal(await walls(), before + 1);
  const added = await page.locator(".address").innerText();
  await visit.goTo("A2");
  await page.mouse.click(x + width * 0.8, y + height * 0.2);
  assert.equal(await page.locator(".address").innerText(), added);
});

visiting("the picture follows to another level's sheet", async (visit) => {
  await visit.begin("Dungeon");
  await visit.click("MAP2", "tab");
  assertSame(await visit.picture(), rendered(starter("dungeon"), "--level", "2"));
  await visit.click(/^MAP$/, "tab");
  assertSame(await visit.picture(), rendered(starter("dungeon")));
});

visiting("settings show where they apply, go on CONFIG, and refuse a wrong value", async (visit, page) => {
  const before = await visit.picture();
  await visit.set("Look", "flat");
  await visit.set("Field of view", "500");
  await assertShows(page.locator(".field [role=alert]"), /179/);
  assert.equal(await page.getByLabel("Rule", { exact: true }).count(), 0);
  await assertPictureFollows(visit, before);
  await visit.begin("Life");
  await visit.set("Rule", "B36/S23");
  assert.equal(await page.getByLabel("Field of view").count(), 0);
});

visiting("an edit to a dropped workbook changes that cell and nothing else", async (visit, page) => {
  python(`
import openpyxl, openpyxl.chart
book = openpyxl.Workbook()
for row in ["11111", "1P  1", "1   1", "11111"]:
    book.active.append([cell.strip() or None for cell in row])
book.active["C3"].font = openpyxl.styles.Font(bold=True)
book.active["H9"] = "=2+2"
sums = book.create_sheet("Sums")
sums.append([1, 2, 3])
chart = openpyxl.chart.BarChart()
chart.add_data(openpyxl.chart.Reference(sums, range_string="Sums!A1:C1"))
sums.add_chart(chart)
book.save("theirs.xlsx")`);
  await visit.open("theirs.xlsx");
  await visit.type("C3", "b");
  await visit.type("H9", "lost");
  await assertShows(page.locator(".notices"), /H9 has a formula/);
  const changes = `
import io, json, sys, zipfile, openpyxl
files = ["theirs.xlsx", io.BytesIO(sys.stdin.buffer.read())]
old, new = ({name: zip.read(name) for name in zip.namelist()} for zip in map(zipfile.ZipFile, files))
parts = [name for name in old | new if old.get(name) != new.get(name)]
old, new = ({c.coordinate: (c.value, c.font.b) for row in openpyxl.load_workbook(file).active for c in row} for file in files)
print(json.dumps([parts, {name: cell for name, cell in new.items() if old[name] != cell}]))`;
  const [parts, cells] = JSON.parse(python(changes, await source(visit)));
  assert.deepEqual(cells, { C3: ["b", true] });
  assert.deepEqual(parts, ["xl/worksheets/sheet1.xml"]);
});

visiting("a board stays a board, and the sheet stays put, whatever is drawn", async (visit, page) => {
  const point = await visit.pointOf("H8");
  for (const key of ["Control+a", "Delete"]) await page.keyboard.press(key);
  await visit.settled();
  assert.deepEqual(await visit.pointOf("H8"), point);

  const row = (_, y) =>
    Array.from({ length: 8 }, (_, x) => Number(["1,0", "2,1", "0,2", "1,2", "2,2"].includes(`${x},${y}`)));
  await visit.open(file("glider.csv", Array.from({ length: 8 }, row).join("\n")));
  await visit.click("Box");
  await visit.drag("A1", "F5");
  await assertShows(page.locator(".counters"), /alive 30/);
  for (const key of ["Control+a", "Delete"]) await page.keyboard.press(key);
  await visit.settled();
  await visit.drag("B2", "C3");
  await assertShows(page.locator(".counters"), /alive 4$/);
});

visiting("a map gains heights, which are drawn with brushes", async (visit) => {
  const before = await visit.picture();
  await visit.click("Heights");
  await visit.click("A floor at 0.2", "radio");
  await visit.drag("F8", "H8");
  await visit.click("The room garden", "radio");
  await visit.drag("G7", "G7");
  assert.deepEqual(valuesOf(await source(visit), "MAP HEIGHTS", "F8", "H8", "G7", "G6"), [0.2, 0.2, "garden", null]);
  await assertPictureFollows(visit, before);
});

visiting("to paint a monster's or a locked door's picture changes nothing else", async (visit, page) => {
  await visit.begin("Dungeon");
  await visit.click(/^Rat/, "radio");
  await visit.click("Paint its picture");
  await assertShows(page.getByRole("tab", { selected: true }).first(), /TEXTURES/);
  assertSame(await source(visit), readFileSync(starter("dungeon")));
  for (const brush of [/^Door.*red key/, /^A zombie/]) {
    await visit.click(/^MAP$/, "tab");
    await visit.click(brush, "radio");
    await visit.click("Paint its picture");
  }
  const painted = file("painted.xlsx", await source(visit));
  assert.deepEqual(valuesOf(readFileSync(join(scratch, painted)), "LEGEND", "A5", "B5", "D5", "B15"), [
    "L",
    "door",
    "red key",
    "zombie",
  ]);
  const meanColour = (name) => {
    const pixels = rendered(name, "--pos", "17.5,5.6", "--heading", "S", "--fov", "30");
    return [0, 1, 2].map(
      (channel) =>
        pixels.filter((_, index) => index % 4 === channel).reduce((sum, value) => sum + value, 0) / (pixels.length / 4),
    );
  };
  const [before, after] = [starter("dungeon"), painted].map(meanColour);
  assert.ok(before[0] > 1.5 * before[1], `the door in view is not red: ${before}`);
  assert.ok(
    before.every((value, channel) => Math.abs(value - after[channel]) < 12),
    `${before} became ${after}`,
  );
});

visiting("a tile that blocks the way on one map does so on another", async (visit) => {
  await visit.begin("Tile world");
  await visit.click("HOUSE", "tab");
  await visit.click(/\(tile 12\)$/, "radio");
  await visit.drag("E5", "E5");
  assert.deepEqual(valuesOf(await source(visit), "HOUSE", "E5"), [120]);
});
