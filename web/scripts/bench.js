// Measures the built page in Chromium. SHEETCAST is the path of a release build of the command.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { command, launch, PAGE, scratch, Visit } from "../tests/browser.js";

const RUNS = 9;
const browser = await launch();

const sorted = (numbers) => numbers.toSorted((one, other) => one - other);
const median = (numbers) => sorted(numbers)[numbers.length >> 1];
const spread = (times) => `${median(times).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`;

async function repeated(measure, runs = RUNS) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  return results;
}

/** Has the page keep the time of each frame that it draws, and of each press and download. */
function keepTimes() {
  window.times = { frames: [] };
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    put.apply(this, given);
    if (this.canvas.isConnected) window.times.frames.push(performance.now());
  };
  addEventListener("pointerdown", (event) => (window.times = { press: event.timeStamp, frames: [] }), true);
  HTMLAnchorElement.prototype.click = () => (window.times.download = performance.now());
}

async function onPage(measure) {
  const visit = await Visit.start(browser);
  await visit.page.evaluate(keepTimes);
  try {
    return await measure(visit, visit.page);
  } finally {
    await visit.page.context().close();
  }
}

async function firstPicture() {
  const page = await browser.newPage();
  await page.addInitScript(keepTimes);
  // The last run's processes are still closing, and this one's starting.
  await page.waitForTimeout(1000);
  await page.goto(pathToFileURL(PAGE).href);
  const time = await (await page.waitForFunction(() => window.times.frames[0])).jsonValue();
  await page.close();
  return time;
}

async function strokes(visit, page, size) {
  command("new", "maze", "--cells", size, "--seed", "1", "--force", "-o", "maze.xlsx");
  await visit.open("maze.xlsx");
  await visit.click("A barrel", "radio");
  const point = await visit.pointOf("J9");
  const times = await repeated(async (run) => {
    await page.mouse.click(...point, { button: run % 2 ? "right" : "left" });
    await visit.settled();
    return page.evaluate(() => window.times.frames[0] - window.times.press);
  }, 5 * RUNS);
  return `${spread(times)}; of the first ${RUNS}, ${spread(times.slice(0, RUNS))}`;
}

async function photograph(visit, page) {
  const make = `
from PIL import Image
noise = Image.merge("RGB", [Image.effect_noise((4000, 3000), 12)] * 3)
Image.blend(Image.effect_mandelbrot((4000, 3000), (-2, -1, 1, 1), 40).convert("RGB"), noise, 0.5).save("photo.jpg", quality=92)`;
  execFileSync("python3", ["-c", make], { cwd: scratch });
  const times = await repeated(async () => {
    await visit.begin("Life");
    await visit.pick("Open a file", ["photo.jpg"]);
    const start = performance.now();
    await page.getByText("has no cells of its own").waitFor();
    return performance.now() - start;
  }, 3);
  return spread(times);
}

async function scrolling(visit, page) {
  const SIDE = 1000;
  const isEdge = (index) => index === 0 || index === SIDE - 1;
  const cell = (row, col) =>
    row === 1 && col === 1 ? "P" : isEdge(row) || isEdge(col) || (row * col) % 3 === 2 ? 1 + (row % 9) : 0;
  const line = (_, row) => Array.from({ length: SIDE }, (_, col) => cell(row, col)).join(",");
  writeFileSync(join(scratch, "large.csv"), Array.from({ length: SIDE }, line).join("\n"));
  await visit.open("large.csv");
  const gaps = await page.getByLabel("Cells", { exact: true }).evaluate(async (grid) => {
    const times = [];
    for (let frame = 0; frame < 240; frame++) {
      grid.scrollBy(37, 41);
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
  return `${((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)).toFixed(1)} frames a second; a frame takes ${spread(gaps)}`;
}

async function playing(visit, page) {
  await visit.begin("Dungeon");
  await visit.set("Size", "320x200");
  await page.getByLabel("The live picture").click();
  await page.keyboard.press("ArrowRight", { delay: 5000 });
  // The first few are drawn while the game is set up.
  const frames = (await page.evaluate(() => window.times.frames)).slice(5);
  return `${((1000 * (frames.length - 1)) / (frames.at(-1) - frames[0])).toFixed(1)} frames a second`;
}

async function exporting(visit, page) {
  command("new", "grid", "-o", "grid.xlsx");
  await visit.set("Frames", "400");
  await visit.click("Take away", "tab");
  const runs = await repeated(async () => {
    await visit.click(/^Sequence A/);
    const ours = await page.evaluate(() => window.times.download - window.times.press);
    const start = performance.now();
    command("export", "grid.xlsx", "--frames", "400", "-o", "frames.xlsx", "--force");
    return [ours, performance.now() - start];
  });
  const [ours, commands] = [0, 1].map((which) => runs.map((run) => run[which]));
  const ratio = median(runs.map(([ours, commands]) => ours / commands)).toFixed(1);
  return `${ratio} times the command's time: ${spread(ours)}; the command ${spread(commands)}`;
}

console.log(`size: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
console.log(`first picture: ${spread(await repeated(firstPicture))}`);
for (const size of ["65x65", "257x257"]) {
  console.log(`a stroke on ${size}, to the new picture: ${await onPage((...given) => strokes(...given, size))}`);
}
console.log(`a photograph of 4000×3000: ${await onPage(photograph)}`);
console.log(`scrolling 1000×1000: ${await onPage(scrolling)}`);
console.log(`play at 320×200: ${await onPage(playing)}`);
console.log(`400 frames: ${await onPage(exporting)}`);
await browser.close();
