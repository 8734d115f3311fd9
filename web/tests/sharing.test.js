// A link carries a level, and nothing else.

import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { Visit } from "./browser.js";
import { assertSame, assertShows, browser, python, visiting, walk } from "./support.js";

visiting("a link carries each starter, with its edits, to another browser", async (visit, page) => {
  await visit.type("G7", "z");
  const elsewhere = await Visit.start(browser);
  for (const next of ["Maze", "Dungeon", "Angled walls", "Life", "Tile world", "Match", "Rooms"]) {
    await page.bringToFront();
    const link = await visit.link();
    await visit.click("Close");
    const opened = await Visit.inTab(elsewhere.page.context(), link);
    assertSame(await opened.picture(), await visit.picture(), `the pictures before ${next}`);
    assert.equal(new URL(opened.page.url()).hash, "");
    await opened.page.close();
    await visit.begin(next);
  }
  await elsewhere.page.context().close();
});

visiting("a link holds only the cells that are read, and its dialog lists them", async (visit, page) => {
  python(`
import random, openpyxl
book = openpyxl.Workbook()
book.active.title = "MAP"
for row in ["11111", "1P q1", "1   1", "11111"]:
    book.active.append([cell.strip() or None for cell in row])
book.active["H9"] = "secret beside the map"
legend = book.create_sheet("LEGEND")
legend.append(["Symbol", "Kind", "Remark"])
legend.append(["q", "barrel", "secret in a column"])
config = book.create_sheet("CONFIG")
config.append(["fov", 60, "secret beside a setting"])
config.append(["password", "secret as a setting"])
book.create_sheet("Rooms").append(["secret on a sheet with one of our names"])
marks = book.create_sheet("Marks")
for _ in range(4000):
    marks.append(["secret", random.random()])
hidden = book.create_sheet("Hidden")
hidden.append(["secret and hidden"])
hidden.sheet_state = "hidden"
book.save("class.xlsx")`);
  await visit.open("class.xlsx");
  await visit.click("Make a lesson");
  await page.getByLabel("Question 1", { exact: true }).fill("secret question");
  await visit.click("Close");
  const link = await visit.link();
  const carried = String(inflateSync(Buffer.from(link.split("#2.")[1], "base64url")));
  assert.match(carried, /barrel/);
  assert.doesNotMatch(carried, /secret|password|Remark|Marks|Hidden|Rooms/);
  const listed = (name) => page.getByRole("list", { name }).getByRole("listitem").allInnerTexts();
  assert.deepEqual(await listed("It holds"), ["MAP A1:E4", "LEGEND A1:B2", "CONFIG A1:B1", "the name “class”"]);
  assert.deepEqual(await listed("It leaves out"), [
    ...["Rooms", "Marks", "Hidden"].map((name) => `the sheet ${name}`),
    "the other cells of MAP, LEGEND, CONFIG",
    "your questions",
  ]);
  assertSame(await (await Visit.inTab(page.context(), link)).picture(), await visit.picture());
  await page.keyboard.press("Escape");
  await visit.click("Take away", "tab");
  await visit.click(/^Source workbook/);
  await assertShows(page.getByRole("dialog"), /what is hidden: "Hidden"/);
});

visiting("a link that is refused leaves the game as it was", async (visit, page) => {
  await visit.drop("greys.hex", "000000\n555555\naaaaaa\nffffff\n");
  const walked = await walk(visit);
  await visit.click("Share");
  await assertShows(page.getByRole("dialog"), /cannot carry/);
  await visit.click(/^OK$/);
  assertSame(await visit.picture(), walked);
});

visiting("a link that is cut short says so", async (visit, page) => {
  const opened = await Visit.inTab(page.context(), `${page.url()}#1.eNqrVirJLMlJVbJSSi`);
  await assertShows(opened.page.getByRole("dialog"), /cut short/);
});
