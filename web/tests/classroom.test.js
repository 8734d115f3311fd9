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
Image.merge("RGB", bands).resize((120, 80)).save("photo.png")
Image.merge("RGB", bands[::-1]).resize((80, 80)).save("other.png")`);

const sums = (count, first = 1) =>
  Array.from({ length: count }, (_, index) => [`${first + index} + 0`, `${first + index}`]);

async function pasteRows(visit, rows) {
  await visit.page.getByLabel("Question 1", { exact: true }).focus();
  await visit.paste({ "text/plain": rows.map((row) => row.join("\t")).join("\r\n") });
}

function lessonAndKey(...words) {
  return [written("xlsx", "mystery", "photo.png", ...words), readFileSync(join(scratch, "written-key.xlsx"))];
}

visiting("a picture and a quiz that are opened together give the command's lesson and key", async (visit, page) => {
  command("new", "quiz", "-o", "quiz.xlsx", "--force");
  await visit.open("quiz.xlsx", "photo.png");
  assert.equal(await page.getByLabel("Answer 8", { exact: true }).inputValue(), "grey|gray");
  const [lesson, key] = lessonAndKey("--questions", "quiz.xlsx");
  const [bytes, name] = await visit.downloaded("Lesson for pupils");
  assert.equal(name, "lesson.xlsx");
  assertSame(bytes, lesson);
  assertSame((await visit.downloaded("Teacher's key"))[0], key);
});

visiting("questions are typed and pasted, a fault names its question, and they are kept", async (visit, page) => {
  await visit.click("Make a lesson");
  await visit.pick("Choose a picture", ["photo.png"]);
  await page.waitForFunction(() => document.title.startsWith("photo"));
  await page.getByLabel("Question 1", { exact: true }).focus();
  await page.keyboard.type('=2+2, or "so"\n4\n');
  await visit.paste({ "text/plain": "No.\tAnswer\tQuestion\n1\t1/2\tHalf?\n" });
  await page.getByLabel("Question 3", { exact: true }).fill("Why?");
  await visit.click("Lesson for pupils");
  await assertShows(page.getByRole("dialog").getByRole("alert"), /Question 3\s+The question "Why\?" has no answer/);
  await visit.click("Remove question 3");

  await visit.reload();
  await visit.click("Make a lesson");
  await page.getByLabel("Cells across").fill("24");
  await page.keyboard.press("Tab");
  const quiz = file("typed.csv", '"=2+2, or ""so""",4\nHalf?,1/2\n');
  assertSame((await visit.downloaded("Lesson for pupils"))[0], lessonAndKey("--questions", quiz, "--size", "24")[0]);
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

visiting("each lesson keeps its own questions and size, and another's can be copied", async (visit, page) => {
  await visit.open("photo.png");
  await visit.click("Make a lesson");
  await pasteRows(visit, sums(3));
  await page.getByLabel("Cells across").fill("20");
  await page.keyboard.press("Tab");
  await visit.pick("Choose a picture", ["other.png"]);
  await page.waitForFunction(() => document.title.startsWith("other"));
  assert.deepEqual(await visit.questions(), sums(3));
  await pasteRows(visit, sums(2, 50));
  await visit.reload();
  await visit.openKept("photo");
  await visit.click("Make a lesson");
  assert.deepEqual(await visit.questions(), sums(3));
  assert.equal(await page.getByLabel("Cells across").inputValue(), "20");
  await page.getByLabel("Copy the questions of other work").selectOption({ label: "other (2)" });
  await visit.settled();
  assert.deepEqual(await visit.questions(), sums(2, 50));
});

visiting(
  "a pasted table takes the place of a longer one, and every change to the questions is undone",
  async (visit, page) => {
    const dialog = page.getByRole("dialog");
    await visit.click("Make a lesson");
    await pasteRows(visit, sums(12));
    await pasteRows(visit, sums(10, 20));
    assert.deepEqual(await visit.questions(), sums(10, 20));
    await assertShows(dialog.locator(".count"), /^10 questions$/);
    await visit.click("Remove question 2");
    await visit.pick("Open a table", [file("table.csv", "Question,Answer\nOne?,1\n")]);
    await dialog.getByText("1 question", { exact: true }).waitFor();
    await visit.click("Clear");
    for (const count of [1, 9, 10, 12]) {
      await dialog.getByRole("button", { name: "Undo" }).click();
      await visit.settled();
      assert.equal((await visit.questions()).length, count);
    }
  },
);

visiting("pasted questions lose their header, and keep their quotes and bars", async (visit) => {
  await visit.open("photo.png");
  await visit.click("Make a lesson");
  await pasteRows(visit, [
    ["Sum", "Answer"],
    ['"Big" in French', "grand"],
    ["What is |x| of -3?", "3"],
    ["The size of x", "|x|"],
  ]);
  const quiz = file("bars.csv", 'Sum,Answer\n"""Big"" in French",grand\nWhat is |x| of -3?,3\nThe size of x,|x|\n');
  const [key] = await visit.downloaded("Teacher's key");
  assertSame(key, lessonAndKey("--questions", quiz)[1]);
  const script =
    "import io, sys, openpyxl; print(list(openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read())).active.values))";
  const texts = String(python(script, key));
  assert.ok(
    ['"Big" in French', "|x| of -3", "'|x|'"].every((text) => texts.includes(text)) && !texts.includes("'Sum'"),
    texts,
  );
});

visiting("the lesson and the key are both downloaded, however quickly they are asked for", async (visit, page) => {
  await visit.click("Make a lesson");
  await pasteRows(visit, sums(3));
  const names = [];
  const both = page.waitForEvent("download", (download) => names.push(download.suggestedFilename()) === 2);
  await page.locator("dialog .end button").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await both;
  assert.deepEqual(names, ["lesson.xlsx", "lesson-key.xlsx"]);
});

visiting("a colour-by-number is of the frame that has been gone to", async (visit, page) => {
  python(`
from PIL import Image
first, second = (Image.new("RGB", (12, 8), colour) for colour in ("red", "blue"))
second.paste("yellow", (0, 0, 5, 3))
first.save("two.gif", save_all=True, append_images=[second])`);
  await visit.open("two.gif");
  await visit.click("Sequence", "tab");
  await page.getByRole("slider").fill("1");
  await visit.settled();
  const second = file("second.png", written("png", "export", "two.gif", "--from", "2", "--scale", "1"));
  assertSame(await visit.take("Colour by number"), written("xlsx", "render", second, "--numbers"));
});

visiting(
  "new questions and then a new picture make a second lesson, and the first keeps its own",
  async (visit, page) => {
    await visit.open("photo.png");
    await visit.click("Make a lesson");
    await pasteRows(visit, sums(3));
    await visit.reload();
    await visit.click("Make a lesson");
    await visit.pick("Choose a picture", [file("table.csv", "Question,Answer\nOne?,1\n")]);
    await page.getByText("table of questions, not a picture").waitFor();
    await visit.click(/^OK$/);
    await pasteRows(visit, [["Mended?", "yes"]]);
    assert.deepEqual(await visit.questions(), [["Mended?", "yes"], ...sums(3).slice(1)]);
    await visit.click("Clear");
    await pasteRows(visit, sums(2, 50));
    await visit.pick("Choose a picture", ["other.png"]);
    await page.getByText("keeps its 3 questions").waitFor();
    assert.deepEqual(await visit.questions(), sums(2, 50));
    await visit.reload();
    await visit.openKept("photo");
    await visit.click("Make a lesson");
    assert.deepEqual(await visit.questions(), sums(3));
  },
);

visiting("a class gets the command's lessons in one zip, and a key apart from it", async (visit, page) => {
  await visit.open("photo.png");
  await visit.click("Make a lesson");
  await pasteRows(visit, [["{a=2..9} × {b=2..9}", "{a*b}"]]);
  await page.getByLabel("Hint 1", { exact: true }).fill("Add up");
  await page.getByLabel("Title").fill("Week 3");
  await page.getByLabel("How many to ask").fill("4");
  await page.getByText("A file for each pupil").click();
  await page.getByLabel("The pupils' names").fill("Ada\n../Bob\nada");
  await visit.click(/for (pupils|the class)/);
  await assertShows(page.getByRole("dialog").getByRole("alert"), /Pupil 3/);
  await visit.pick("Open a class list", [file("class.csv", "Name\nAda\n../Bob\n")]);
  await page.getByText("2 names").waitFor();
  const quiz = file("times.csv", "Question,Answer,Hint\n{a=2..9} × {b=2..9},{a*b},Add up\n");
  const flags = ["--questions", quiz, "--title", "Week 3", "--pick", "4", "--pupils", "class.csv"];
  command("mystery", "photo.png", ...flags, "-o", "week/{name}.xlsx");
  const [zip, name] = await visit.downloaded("Lessons for the class");
  const script = `
import io, pathlib, sys, zipfile
files = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))
print({name: files.read(name) for name in files.namelist()} == {path.name: path.read_bytes() for path in pathlib.Path("week").iterdir()})`;
  assert.deepEqual([name, String(python(script, zip)).trim()], ["lessons.zip", "True"]);
  assertSame((await visit.downloaded("Teacher's key"))[0], readFileSync(join(scratch, "week-key.xlsx")));
});

visiting("an escape room is the command's, and its first door is answered on the page", async (visit, page) => {
  await visit.click("Make a lesson");
  await visit.click("Escape room", "tab");
  await pasteRows(visit, [["Столица Перу?", "Lima"]]);
  await page.getByLabel("Version").fill("3");
  await page.keyboard.press("Tab");
  const quiz = file("peru.csv", "Question,Answer\nСтолица Перу?,Lima\n");
  const rooms = file("rooms.xlsx", written("xlsx", "new", "escape", "--questions", quiz, "--seed", "3"));
  assertSame((await visit.downloaded("Lesson for pupils"))[0], written("xlsx", "compile", rooms));
  await visit.click("Play it and edit it");
  assert.equal(await page.getByRole("button", { name: "Fire" }).count(), 0);
  await page.getByLabel("The live picture").focus();
  await page.keyboard.down("ArrowUp");
  await page.waitForTimeout(1500);
  await page.keyboard.up("ArrowUp");
  for (const [typed, verdict] of [
    ["wasd", "not right"],
    ["lima", "Right!"],
  ]) {
    await page.keyboard.press("e");
    await page.getByText("Столица Перу?").waitFor();
    await page.keyboard.type(`${typed}\n`);
    await page.getByText(verdict).waitFor();
  }
  await visit.click("Share");
  await assertShows(page.getByRole("dialog"), /can read the answers/);
});
