// What the page downloads is what the command writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, scratch, written } from "./browser.js";
import { assertSame, assertShows, file, python, rendered, starter, visiting, walk } from "./support.js";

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
    await visit.begin(button);
    const source = await visit.take("Source workbook");
    assertSame(source, written("xlsx", "new", kind));
    const input = file(`${kind}.xlsx`, source);
    await visit.set("Last frame", "12");
    const sequence = [kind === "life" ? "life" : "export", input, "--to", "12"];
    const wanted = {
      Frame: written("xlsx", "render", input),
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

visiting("a game with rules downloads as the command compiles it, open or sealed", async (visit) => {
  await visit.begin("Sokoban");
  assertSame(await visit.take("Game workbook"), written("xlsx", "compile", starter("sokoban"), "--game"));
  assertSame(await visit.take("Player's edition"), written("xlsx", "compile", starter("sokoban"), "--sealed"));
});

visiting("a WAD offers its levels, and each as a game", async (visit, page) => {
  const wad = "/usr/share/games/doom/freedoom1.wad";
  await visit.open(wad);
  const levels = page.getByRole("combobox", { name: "Level of the WAD" });
  assert.equal(await levels.locator("option").count(), 36);
  await levels.selectOption("E3M1");
  await visit.settled();
  assertSame(await visit.take("Game workbook"), written("xlsx", "compile", wad, "--level", "E3M1", "--game"));
});

visiting("a reply can be chosen with a button", async (visit, page) => {
  await visit.begin("Quest");
  for (const label of ["Go up", "Go right", "Go right", "Go right", "Go up"]) {
    await page.getByRole("button", { name: label }).click();
    // A step takes a quarter of a second, and a key that is held counts once.
    await page.waitForTimeout(400);
  }
  await page.getByRole("button", { name: "Z", exact: true }).click();
  await page.getByRole("button", { name: "Use", exact: true }).waitFor();
});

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
  await page.getByLabel("Put the frame in").selectOption("this");
  assertSame(await visit.take("Frame"), added(own, "render", own));

  const other = file("other.xlsx", readFileSync(starter("tiles")));
  await page.getByLabel("Put frames in").selectOption("another");
  const taken = await visit.take("Flipbook", (button) => visit.pick(button, [other]));
  assertSame(taken, added(other, "export", starter("grid"), "--flipbook"));
});

visiting(
  "a game that was just played is exported only by choice, and its frame is where it ended",
  async (visit, page) => {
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
    assertSame(await visit.take("PNG"), written("png", "render", starter("grid")));
    assertSame(await visit.take("GIF"), written("gif", "export", starter("grid")));
    await page.getByRole("region", { name: "First frame" }).getByLabel("Where my game has got to").check();
    await page.getByRole("region", { name: "Many frames" }).getByLabel("The game that I played").check();
    assertSame(python(lastFrame, await visit.take("PNG")), end, "the frames");
    assertSame(python(lastFrame, await visit.take("GIF")), end, "the last frames");
  },
);

visiting("Life steps, runs and pauses", async (visit, page) => {
  await visit.begin("Life");
  for (let step = 0; step < 3; step++) await visit.click("Step");
  assertSame(await visit.picture(), rendered(starter("life"), "-n", "3"));
  assertSame(await visit.take("GIF"), written("gif", "life", starter("life")));
  await page.getByLabel("Up to the generation in view").check();
  assertSame(await visit.take("GIF"), written("gif", "life", starter("life"), "-n", "3"));
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByText(/Generation [1-9]\d, alive/).waitFor();
  await visit.click("Pause");
  const [generation] = /\d+/.exec(await page.locator(".counters").innerText());
  assertSame(await visit.picture(), rendered(starter("life"), "-n", generation));
});

visiting("the scrubber shows any frame, forwards and back", async (visit, page) => {
  await visit.begin("Life");
  await visit.click("Sequence", "tab");
  for (const generation of ["30", "7"]) {
    await page.getByRole("slider").fill(generation);
    await visit.settled();
    assertSame(await visit.picture(), rendered(starter("life"), "-n", generation));
  }
  assertSame(await visit.take("PNG"), written("png", "life", starter("life"), "--from", "7", "--to", "7"));
  await page.getByLabel("Frame 8, which is in view").uncheck();
  assertSame(await visit.take("PNG"), written("png", "render", starter("life")));
});

visiting(
  "a copied frame is a table of the picture's colours",
  async (visit, page) => {
    await visit.click("Copy what is in view");
    const html = await page.evaluate(async () =>
      (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
    );
    const fills = [...html.matchAll(/<td [^>]*bgcolor="#(\w{6})"/g)].map(([, fill]) => `${fill}ff`);
    assertSame(Buffer.from(fills.join(""), "hex"), rendered(starter("grid")));
    assert.equal(html.match(/<tr/g).length, 64);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visiting(
  "long tasks queue, and each keeps its Cancel in reach, also while playing and behind a dialog",
  async (visit, page) => {
    await visit.set("Frames", "100000");
    await visit.set("Size", "320x200");
    await visit.click("Take away", "tab");
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    for (const name of [/^GIF/, /^Sequence A/, /^PNG/]) await page.getByRole("button", { name }).click();
    await page.getByLabel("The live picture").press("ArrowUp");
    await page.getByRole("button", { name: "Your work" }).click();
    const task = (name) => page.getByRole("dialog").locator(".task", { hasText: name });
    await task("Rooms.gif").locator("progress[value]").waitFor();
    await assertShows(task("Rooms.png"), /waiting its turn/);
    const downloaded = page.waitForEvent("download");
    for (const name of ["Rooms-frames.xlsx", "Rooms.gif"])
      await task(name).getByRole("button", { name: "Cancel" }).click();
    assertSame(
      readFileSync(await (await downloaded).path()),
      written("png", "render", starter("grid"), "--size", "320x200"),
    );
    await visit.click("Close");
    assert.equal(await page.locator("progress, dialog").count(), 0);
    assert.equal(downloads.length, 1);
    await assertShows(page.locator(".made"), /Rooms\.png/);
  },
);

visiting("the level in view reaches a download only by choice, and its tab ends no game", async (visit, page) => {
  await visit.begin("Dungeon");
  const source = starter("dungeon");
  await visit.click(/^MAP2$/, "tab");
  assertSame(await visit.take("Game workbook"), written("xlsx", "compile", source, "--game"));
  await page.getByRole("region", { name: "To play" }).getByLabel("Start on MAP2").check();
  assertSame(await visit.take("Playable workbook"), written("xlsx", "compile", source, "--level", "2"));
  await visit.reload();
  assertSame(await visit.picture(), rendered(source));
  const walked = await walk(visit);
  await visit.click(/^MAP2$/, "tab");
  assertSame(await visit.picture(), walked);
});

visiting("a game's warning comes before its download", async (visit, page) => {
  await visit.begin("Dungeon");
  await visit.drag("T5", "T5", "right");
  const source = file("keyless.xlsx", await visit.take("Source workbook"));
  const [warning] = JSON.parse(command("check", "--json", source)).warnings;
  assert.match(warning, /red key/);
  assert.match(await visit.verdict(), /red key/);
  let count = 0;
  page.on("download", () => count++);
  await visit.click("Game workbook");
  await assertShows(page.getByRole("dialog"), /red key/);
  assert.equal(count, 0);
  assertSame((await visit.downloaded("Download it anyway"))[0], written("xlsx", "compile", source, "--game"));
});
