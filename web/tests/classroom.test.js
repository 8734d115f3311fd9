// Mystery pictures, colour-by-number and video.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command, scratch, written } from "./browser.js";
import { assertSame, assertShows, file, python, rendered, visiting } from "./support.js";

python(`
from PIL import Image
bands = [Image.linear_gradient("L").rotate(angle) for angle in (0, 90, 200)]
Image.merge("RGB", bands).resize((120, 80)).save("photo.png")`);

async function downloaded(visit, label) {
  const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.click(label)]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

function lessonAndKey(...words) {
  return [written("xlsx", "mystery", "photo.png", ...words), readFileSync(join(scratch, "written-key.xlsx"))];
}

visiting("a picture and a quiz that are opened together give the command's lesson and key", async (visit, page) => {
  command("new", "quiz", "-o", "quiz.xlsx", "--force");
  await visit.open("quiz.xlsx", "photo.png");
  assert.equal(await page.getByLabel("Answer 8", { exact: true }).inputValue(), "grey|gray");
  const [lesson, key] = lessonAndKey("--questions", "quiz.xlsx");
  const [name, bytes] = await downloaded(visit, "Lesson for pupils");
  assert.equal(name, "lesson.xlsx");
  assertSame(bytes, lesson);
  assertSame((await downloaded(visit, "Teacher's key"))[1], key);
});

visiting("questions are typed and pasted, a fault names its question, and they are kept", async (visit, page) => {
  await visit.click("Mystery picture");
  await visit.pick("Choose a picture", ["photo.png"]);
  await page.waitForFunction(() => document.title.startsWith("photo"));
  await page.getByLabel("Question 1", { exact: true }).focus();
  await page.keyboard.type('=2+2, or "so"\n4\n');
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "No.\tAnswer\tQuestion\n1\t1/2\tHalf?\n");
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  await visit.settled();
  await page.getByLabel("Question 3", { exact: true }).fill("Why?");
  await visit.click("Lesson for pupils");
  await assertShows(page.getByRole("dialog").getByRole("alert"), /Question 3\s+The question "Why\?" has no answer/);
  await visit.click("Remove question 3");

  await page.reload();
  await visit.settled();
  await visit.click("Mystery picture");
  await page.getByLabel("Cells across").fill("24");
  await page.keyboard.press("Tab");
  const quiz = file("typed.csv", '"=2+2, or ""so""",4\nHalf?,1/2\n');
  assertSame((await downloaded(visit, "Lesson for pupils"))[1], lessonAndKey("--questions", quiz, "--size", "24")[0]);
  assert.equal(await page.getByLabel("The finished picture").evaluate((canvas) => canvas.height), 16);
});

visiting("a colour-by-number takes the settings of its picture", async (visit) => {
  await visit.open("photo.png");
  await visit.set("Number of colours", "6");
  await visit.set("Size", "x20");
  const flags = ["--colours", "6", "--size", "x20"];
  assertSame(await visit.picture(), rendered("photo.png", ...flags));
  assertSame(await visit.take("Colour by number"), written("xlsx", "render", "photo.png", "--numbers", ...flags));
});

visiting("a video is decoded by the browser, again for another size or rate", async (visit, page) => {
  const redThenBlue = "color=red:s=320x180:r=30:d=1[a];color=blue:s=320x180:r=30:d=1[b];[a][b]concat";
  execFileSync("ffmpeg", ["-v", "error", "-y", "-filter_complex", redThenBlue, "clip.webm"], { cwd: scratch });
  const script = `
import io, json, sys
from PIL import Image, ImageSequence
gif = Image.open(io.BytesIO(sys.stdin.buffer.read()))
frames = [(frame.convert("RGB").getpixel((9, 9)), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
name = lambda red, _, blue: "r" if red > 200 > 50 > blue else "b" if blue > 200 > 50 > red else "?"
print(json.dumps(["".join(name(*colour) for colour, _ in frames), sum(length for _, length in frames)]))`;
  const taken = async () => JSON.parse(python(script, await visit.take("GIF")));
  await visit.open("clip.webm");
  assert.match(await page.title(), /^clip ·/);
  assert.equal((await visit.picture()).length, 80 * 45 * 4);
  assert.deepEqual(await taken(), ["r".repeat(10) + "b".repeat(10), 2000]);
  await visit.set("Frames a second", "20");
  await visit.set("Size", "160");
  await page.waitForFunction(() => document.querySelector(".glass canvas").width === 160);
  assert.deepEqual(await taken(), ["r".repeat(20) + "b".repeat(20), 2000]);
  await visit.open(file("broken.mp4", "not a video"));
  await assertShows(page.getByRole("dialog"), /cannot decode the video/);
});
