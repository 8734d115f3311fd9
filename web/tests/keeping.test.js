// A piece of work is one named document, which outlasts a reload, other work and other tabs.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, ROOT, Visit, written } from "./browser.js";
import {
  assertSame,
  assertShows,
  browser,
  file,
  MAZE,
  rendered,
  starter,
  valuesOf,
  visiting,
  walk,
} from "./support.js";

async function switchTo(visit) {
  await visit.page.bringToFront();
  await visit.settled();
}

/** Stores records as the first release with a page did. */
function storeAsVersion1(page, title, input, bytes, flags) {
  const store = async ([title, input, bytes, flags]) => {
    const opening = indexedDB.open("sheetcast");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const works = opening.result.transaction("works", "readwrite").objectStore("works");
    works.put({ version: 1, id: "1-2", title, savedAt: 1798372800000, revision: "3-4" }, "label:1-2");
    works.put({ input, flags, files: new Map([[input, new Uint8Array(bytes)]]) }, "work:1-2");
    await new Promise((resolve) => (works.transaction.oncomplete = resolve));
  };
  return page.evaluate(store, [title, input, [...Buffer.from(bytes)], flags]);
}

visiting("work and its settings survive a reload", async (visit) => {
  await visit.type("G7", "z");
  await visit.set("Last frame", "3");
  const before = await visit.take("GIF");
  await visit.reload();
  assert.equal(await visit.textOf("G7"), "z");
  assertSame(await visit.take("GIF"), before);
});

visiting("each work has its own name and picture, and opening it changes nothing", async (visit, page) => {
  await visit.type("G7", "1");
  await visit.begin("Rooms");
  await assertShows(page.locator(".notices"), /“Rooms” is kept/);
  assert.equal(await visit.textOf("G7"), "");
  await visit.type("T15", "2");
  const labels = () =>
    page.evaluate(async () => {
      const opening = indexedDB.open("sheetcast");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const all = opening.result
        .transaction("works")
        .objectStore("works")
        .getAll(IDBKeyRange.bound("label:", "label;"));
      return new Promise((resolve) => (all.onsuccess = () => resolve(all.result)));
    });
  const before = await labels();
  assert.deepEqual(before.map(({ title }) => title).sort(), ["Rooms", "Rooms 2"]);
  assert.notEqual(before[0].thumbnail, before[1].thumbnail);
  await visit.openKept("Rooms");
  await visit.reload();
  assert.equal(await visit.textOf("G7"), "1");
  assert.deepEqual(await labels(), before);
});

visiting("work is renamed, duplicated, deleted and brought back", async (visit, page) => {
  await visit.type("G7", "z");
  await visit.click("Your work");
  await visit.click("Duplicate Rooms");
  await page.getByLabel("Name of Rooms copy").fill("Cellar");
  await page.keyboard.press("Enter");
  await visit.click("Delete Cellar");
  assert.equal(await page.locator(".kept li").count(), 1);
  await visit.click("Bring it back");
  await visit.click("Open Cellar");
  await visit.type("G7", "h");
  await visit.reload();
  assert.deepEqual(await visit.keptNames(), ["Cellar", "Rooms"]);
  await visit.click("Open Rooms");
  assert.equal(await visit.textOf("G7"), "z");
});

visiting("a work file opens whole in another browser, and a cut one is refused", async (visit, page) => {
  await visit.open(file("märchen.txt", MAZE.replace("P", "@")), file("greys.hex", "000000\n555555\naaaaaa\nffffff\n"));
  await visit.set("Player symbol", "@");
  await visit.type("D2", "#");
  await visit.click("Make a lesson");
  await page.getByLabel("Question 1", { exact: true }).focus();
  await page.keyboard.type("Where?\nhere");
  await visit.click("Close");
  const saved = await visit.take("Work file");
  const other = await Visit.start(browser);
  await other.open(file("cut.sheetcast", saved.subarray(0, -40)));
  await assertShows(other.page.getByRole("dialog"), /cut\.sheetcast.*cut short/s);
  await other.click(/^OK$/);
  await other.open(file("renamed.bin", saved));
  assert.equal(await other.page.title(), "märchen · sheetcast");
  assertSame(await other.picture(), await visit.picture());
  assertSame(await other.take("Work file"), saved);
  await other.click("Make a lesson");
  assert.deepEqual(await other.questions(), [["Where?", "here"]]);
  await other.page.context().close();
});

visiting("two tabs work on one work, even if neither hears of the other's changes", async (visit, page) => {
  await visit.type("G7", "z");
  await page.context().addInitScript(() => {
    BroadcastChannel.prototype.postMessage = BroadcastChannel.prototype.addEventListener = () => {};
    addEventListener("focus", (event) => event.target === window && event.stopImmediatePropagation(), true);
  });
  const other = await Visit.inTab(page.context());
  await other.type("E5", "h");
  await switchTo(visit);
  await visit.type("F5", "b");
  await switchTo(other);
  await other.type("I5", "a");
  await switchTo(visit);
  assert.deepEqual(valuesOf(await visit.take("Source workbook"), "MAP", "G7", "E5", "F5", "I5"), ["z", "h", "b", "a"]);
  assert.deepEqual(await visit.keptNames(), ["Rooms"]);
});

visiting("work that is deleted while another tab has it open is kept", async (visit, page) => {
  await visit.type("G7", "z");
  const other = await Visit.inTab(page.context());
  await other.begin("Life");
  await other.click("Your work");
  await other.click("Delete Rooms");
  await other.page.getByText("is open in another tab, so it is kept").waitFor();
  await switchTo(visit);
  await visit.begin("Match");
  await visit.reload();
  await visit.openKept("Rooms");
  assert.equal(await visit.textOf("G7"), "z");
});

visiting("one save that fails holds up no other, and its work can still be saved to a file", async (visit, page) => {
  await visit.type("G7", "z");
  await page.evaluate(() => (window.mostStoredBytes = 20_000));
  await visit.open(starter("dungeon"));
  await assertShows(page.locator(".unsaved"), /could not keep “dungeon”/);
  await visit.openKept("Rooms");
  await visit.type("E5", "h");
  const [saved] = await visit.downloaded("Save it to a file");
  await visit.reload();
  assert.equal(await visit.textOf("E5"), "h");
  await visit.open(file("dungeon.sheetcast", saved));
  assertSame(await visit.take("Source workbook"), readFileSync(starter("dungeon")));
});

visiting("the browser is asked to keep work, and if it will not, the page says so", async (visit, page) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => !(window.wasAsked = true);
  });
  await visit.type("G7", "z");
  assert.ok(await page.evaluate(() => window.wasAsked));
  await assertShows(page.locator(".notices"), /may delete it/);
  await visit.click("Your work");
  await assertShows(page.getByRole("dialog"), /Safari does after 7 days/);
});

visiting(
  "a refused setting, file or link leaves the work, its history and the game as they were",
  async (visit, page) => {
    await visit.type("E5", "b");
    await visit.type("F5", "b");
    await visit.click("Undo");
    const [source, walked] = [await visit.take("Source workbook"), await walk(visit)];
    for (const [label, value] of [
      ["Size", "abc"],
      ["Start position", "0.5,0.5"],
      ["Palette", "absent.gpl"],
    ]) {
      await visit.set(label, value);
      assert.equal(await page.locator(".field", { hasText: label }).getByRole("alert").count(), 1, label);
    }
    const png = readFileSync(join(ROOT, "docs/pictures/page.png"));
    const junk = [
      ["junk.gpl", "no colours here"],
      ["cut.png", png.subarray(0, 900)],
      ["a.pdf", "%PDF-1.4\n%%EOF\n"],
      ["letter.txt", "Dear all,\nsee you soon.\n"],
    ];
    for (const [name, contents] of junk) {
      await visit.drop(name, contents);
      await assertShows(page.getByRole("dialog"), new RegExp(`Could not.*${name}`));
      await visit.click(/^OK$/);
    }
    assertSame(await visit.picture(), walked);
    assertSame(await visit.take("Source workbook"), source);
    assert.equal(await page.getByLabel("The game that I played").count(), 1);
    await visit.click("Redo");
    assert.equal(await visit.textOf("F5"), "b");
    await visit.reload();
    assert.deepEqual(await visit.keptNames(), ["Rooms"]);
    assert.equal(await page.locator(".problem-list").count(), 0);
  },
);

visiting("the match game keeps its score, and does not repeat its throws", async (visit, page) => {
  const THROWS = 8;
  const throws = async () => {
    const pictures = [];
    for (let count = 0; count < THROWS; count++) {
      await visit.click("Throw");
      // The score is under the windows.
      pictures.push((await visit.picture()).subarray(0, 96 * 44 * 4));
    }
    return Buffer.concat(pictures);
  };
  await visit.begin("Match");
  const first = await throws();
  const score = await page.locator(".counters").innerText();
  await visit.reload();
  assert.equal(await page.locator(".counters").innerText(), score);
  assert.equal(await page.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");
  assert.deepEqual(await visit.keptNames(), ["Match"]);
  await visit.click("Close");
  assert.ok(!(await throws()).equals(first));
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
    assert.equal(await visit.textOf("E6"), "");
    await page.getByRole("radio", { name: "Stone wall (1)" }).tap();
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

visiting("work and questions that version 1 kept open, and go on", async (visit, page) => {
  await page.evaluate(() => localStorage.setItem("sheetcast questions 1", '[["Where?","here|there"]]'));
  await visit.reload();
  await visit.click("Make a lesson");
  assert.deepEqual(await visit.questions(), [["Where?", "here|there"]]);
  await visit.click("Close");
  await storeAsVersion1(page, "old", "old.txt", MAZE, { heading: "20" });
  await visit.openKept("old");
  assertSame(await visit.picture(), rendered(file("old.txt", MAZE), "--heading", "20"));
  await visit.type("D2", "#");
  await visit.reload();
  assertSame(await visit.picture(), rendered(file("walled.txt", MAZE.replace("P..", "P.#")), "--heading", "20"));
  await visit.click("Make a lesson");
  assert.deepEqual(await visit.questions(), [["Where?", "here|there"]]);
});

visiting("the tab that version 1 stored as a setting is in view, and the game is whole", async (visit, page) => {
  await storeAsVersion1(page, "dungeon", "dungeon.xlsx", readFileSync(starter("dungeon")), { level: "MAP2" });
  await visit.openKept("dungeon");
  assertSame(await visit.picture(), rendered(starter("dungeon"), "--level", "2"));
  assertSame(await visit.take("PNG"), written("png", "render", starter("dungeon")));
});

test("the page is at most 6 MB", () => assert.ok(statSync(PAGE).size <= 6e6));

visiting("a browser that refuses all storage can still be worked in", async (visit, page) => {
  await page.context().addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await visit.reload();
  await visit.type("E5", "b");
  await assertShows(page.locator(".unsaved"), /could not keep “Rooms”/);
  assert.deepEqual(valuesOf(await visit.take("Source workbook"), "MAP", "E5"), ["b"]);
});
