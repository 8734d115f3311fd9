// A reading is fixed once it is mended or drawn on, and goes with the source workbook.

import assert from "node:assert/strict";
import { command } from "./browser.js";
import { assertSame, assertShows, file, MAZE, python, rendered, valuesOf, visiting } from "./support.js";

async function checked(visit) {
  return JSON.parse(command("check", "--json", file("taken.xlsx", await visit.take("Source workbook"))));
}

visiting("a map whose floor is filled with wall is solid stone to carve", async (visit, page) => {
  const before = await checked(visit);
  await visit.click("Fill");
  await visit.drag("G7", "G7");
  await visit.click("Draw");
  await visit.reload();
  await visit.drag("G7", "G8", "right");
  assert.deepEqual([await visit.textOf("G7"), await visit.textOf("H7")], ["", "1"]);
  const after = await checked(visit);
  assert.ok(after.walls > before.walls + 20, `${after.walls} walls`);
  assertSame(await visit.picture(), rendered("taken.xlsx"));
  await visit.click("What was read", "tab");
  await assertShows(page.getByRole("tabpanel"), /stays as it is/);
});

visiting("symbols that were guessed keep their meanings, however few are left", async (visit) => {
  await visit.open(file("guessed.csv", "o,o,o,o,o\no,S,,,o\no,,o,,o\no,,,E,o\no,o,o,o,o\n"));
  await visit.click("Box");
  await visit.click("Stone wall", "radio");
  for (const [from, to] of [
    ["A1", "E1"],
    ["A5", "E5"],
    ["A1", "A5"],
    ["E1", "E5"],
  ])
    await visit.drag(from, to);
  const { walls, start, exit } = await checked(visit);
  assert.deepEqual({ walls, start, exit }, { walls: 17, start: "B2", exit: "D4" });
  assertSame(await visit.picture(), rendered("taken.xlsx"));
});

visiting("a board's dead symbol stays dead when it is outnumbered", async (visit, page) => {
  const row = (_, y) => Array.from({ length: 8 }, (_, x) => (y === 3 && x > 1 && x < 5 ? "⬛" : "⬜"));
  await visit.open(file("board.csv", Array.from({ length: 8 }, row).join("\n")));
  await visit.set("Read as", "life");
  await visit.click("Box");
  await visit.drag("A1", "H7");
  await visit.drag("A1", "A1", "right");
  await assertShows(page.locator(".counters"), /alive 55/);
  assert.equal((await checked(visit)).alive, 55);
});

visiting("a mended reading goes with the source workbook, and not to the other file", async (visit, page) => {
  await visit.open(file("first.txt", MAZE.replace("P", "@")), file("second.txt", MAZE.replaceAll("#", "1")));
  await visit.set("Wall symbols", "#");
  await visit.set("Player symbol", "@");
  const wanted = rendered("first.txt", "--start", "@");
  assert.equal((await checked(visit)).start, "B2");
  assertSame(rendered("taken.xlsx"), wanted);
  await visit.click("What was read", "tab");
  await visit.click("Open that");
  assertSame(await visit.picture(), rendered("second.txt"));
  await visit.open("taken.xlsx");
  assertSame(await visit.picture(), wanted);
  assert.equal(await page.locator(".problem-list").count(), 0);
});

visiting("a setting that is typed on CONFIG beats the fixed reading", async (visit) => {
  await visit.type("E5", "b");
  await visit.click("CONFIG", "tab");
  await visit.type("A20", "range");
  await visit.type("B20", "D4:K10");
  assert.equal((await checked(visit)).range, "D4:K10");
  assertSame(await visit.picture(), rendered("taken.xlsx"));
});

visiting("a converted workbook says first what it drops, and is no copy", async (visit, page) => {
  const cell = (text) =>
    text === "."
      ? "<table:table-cell/>"
      : `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const table = (name, rows) =>
    `<table:table table:name="${name}">${rows.map((row) => `<table:table-row>${[...row].map(cell).join("")}</table:table-row>`).join("")}</table:table>`;
  const spaces = ["office", "table", "text"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const tables = table("MAP", MAZE.trim().split("\n")) + table("Marks", [["Pupil", "17"]]);
  const content = `<office:document-content ${spaces.join(" ")}><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`;
  const script = `
import sys, zipfile
with zipfile.ZipFile("class.ods", "w") as book:
    book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    book.writestr("content.xml", sys.stdin.read())`;
  python(script, content);
  const sheetsOf = (workbook) =>
    String(
      python(
        "import io, sys, openpyxl; print(*openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read())).sheetnames)",
        workbook,
      ),
    ).trim();
  await visit.open("class.ods");
  await visit.type("C2", "h");
  await visit.click("Take away", "tab");
  await visit.click("Source workbook");
  await assertShows(page.getByRole("dialog"), /Charts.*formula becomes its value.*MAP A1:G5.*the sheet Marks/s);
  const [trimmed] = await visit.downloaded(/^Download$/);
  assert.deepEqual([sheetsOf(trimmed), valuesOf(trimmed, "MAP", "C2")], ["MAP", ["h"]]);
  await visit.click("Source workbook");
  await visit.click("Keep the other cells too");
  assert.equal(sheetsOf((await visit.downloaded(/^Download$/))[0]), "MAP Marks");

  await page.getByLabel("Put the frame in").selectOption({ label: "beside the converted cells" });
  await visit.click("Undo");
  await visit.click(/^Frame /);
  assert.equal(sheetsOf((await visit.downloaded(/^Download$/))[0]), "MAP RENDER");
});
