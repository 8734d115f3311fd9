// Work outlasts a reload, other work and other tabs, and goes into a link.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PAGE, Visit } from "./browser.js";
import { assertSame, assertShows, browser, file, rendered, visiting } from "./support.js";

async function reload(visit) {
  await visit.page.reload();
  await visit.settled();
}

visiting("work and its settings survive a reload", async (visit) => {
  await visit.type("G7", "z");
  await visit.set("Last frame", "3");
  const before = await visit.take("GIF");
  await reload(visit);
  assert.equal(await visit.textOf("G7"), "z");
  assertSame(await visit.take("GIF"), before);
});

visiting("opening something else keeps the work, and says so", async (visit, page) => {
  await visit.type("G7", "z");
  await visit.click("Life");
  await assertShows(page.locator(".notices"), /“grid” is kept/);
  await visit.click("Rooms");
  assert.equal(await visit.textOf("G7"), "");
  await visit.click("Your work");
  assert.equal(await page.locator(".kept li").count(), 1);
  await visit.click(/^grid/);
  assert.equal(await visit.textOf("G7"), "z");
});

visiting("two tabs that change the same work both keep theirs", async (visit, page) => {
  await visit.type("G7", "z");
  const other = await Visit.inTab(page.context());
  await other.type("E5", "h");
  await page.bringToFront();
  await visit.type("E5", "b");
  await reload(visit);
  assert.equal(await visit.textOf("E5"), "b");
  await other.page.bringToFront();
  await reload(other);
  assert.equal(await other.textOf("E5"), "h");
});

visiting("a link carries each starter, with its edits, to another browser", async (visit, page) => {
  await visit.type("G7", "z");
  const elsewhere = await Visit.start(browser);
  for (const next of ["Maze", "Dungeon", "Angled walls", "Life", "Tile world", "Match", "Rooms"]) {
    await page.bringToFront();
    await visit.click("Share");
    const link = await page.getByLabel("The link").inputValue();
    await visit.click("Close");
    const opened = await Visit.inTab(elsewhere.page.context(), link);
    assertSame(await opened.picture(), await visit.picture(), `the pictures before ${next}`);
    assert.equal(new URL(opened.page.url()).hash, "");
    await visit.click(next);
  }
  await elsewhere.page.context().close();
});

visiting("a link that is cut short says so", async (visit, page) => {
  const opened = await Visit.inTab(page.context(), `${page.url()}#1.eNqrVirJLMlJVbJSSi`);
  await assertShows(opened.page.getByRole("dialog"), /cut short/);
});

visiting(
  "on a phone nothing is cut off, and touch draws and plays",
  async (visit, page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const before = await visit.picture();
    await page.getByRole("button", { name: "Turn left" }).tap();
    await page.getByLabel("Cells", { exact: true }).focus();
    await visit.settled();
    assert.ok(!(await visit.picture()).equals(before));
    await page.touchscreen.tap(...(await visit.pointOf("E6")));
    await visit.settled();
    assert.equal(await visit.textOf("E6"), "1");
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

visiting("every control has a name for a screen reader", async (visit, page) => {
  for (const panel of ["Take away", "Settings", "What was read"]) {
    await visit.click(panel, "tab");
    const tree = await page.locator("body").ariaSnapshot();
    assert.match(tree, /radio "Stone wall \(1\)"/);
    assert.doesNotMatch(tree, /- (button|textbox|checkbox|combobox|radio|slider|tab|application|img)(?! ")(\W|$)/m);
  }
});

// The records are as the first release with a page stored them, so this test is never changed.
visiting("work that the first release kept opens", async (visit, page) => {
  const map = "#####\n#P..#\n#..z#\n#####\n";
  await page.evaluate(async (map) => {
    const opening = indexedDB.open("sheetcast");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const works = opening.result.transaction("works", "readwrite").objectStore("works");
    works.put({ version: 1, id: "1-2", title: "old", savedAt: 1798372800000, revision: "3-4" }, "label:1-2");
    const files = new Map([["old.txt", new TextEncoder().encode(map)]]);
    works.put({ input: "old.txt", flags: { heading: "20" }, files }, "work:1-2");
    await new Promise((resolve) => (works.transaction.oncomplete = resolve));
  }, map);
  await visit.click("Your work");
  await visit.click(/^old/);
  assertSame(await visit.picture(), rendered(file("old.txt", map), "--heading", "20"));
});

test("the page is at most 5 MB", () => assert.ok(statSync(PAGE).size <= 5e6));
