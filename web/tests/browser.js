// Opens the built page in Chromium, and does there what a user does.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = resolve(ROOT, "web", process.env.PAGE ?? "build/sheetcast.html");
const COMMAND = resolve(ROOT, process.env.SHEETCAST ?? "target/debug/sheetcast");

export const scratch = mkdtempSync(join(tmpdir(), "sheetcast-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Runs the command in the scratch folder, and gives what it printed. */
export function command(...words) {
  return execFileSync(COMMAND, words, { cwd: scratch, maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });
}

/** The file that the command writes. */
export function written(ending, ...words) {
  const output = join(scratch, `written.${ending}`);
  command(...words, "-o", output, "--force");
  return readFileSync(output);
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/**
 * Counts the requests that workers and the store have yet to answer, so that a test can wait for the page to be still.
 * While `window.mostStoredBytes` is set, the store refuses a larger file or list of strokes, as one that is nearly full does.
 */
function countRequests() {
  window.unanswered = 0;
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    const begun = transaction.apply(this, given);
    window.unanswered++;
    for (const ending of ["complete", "abort"]) begun.addEventListener(ending, () => window.unanswered--);
    return begun;
  };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    const request = put.call(this, value, key);
    if ((value.byteLength ?? value.call?.strokes.length ?? 0) > window.mostStoredBytes)
      queueMicrotask(() => this.transaction.error ?? this.transaction.abort());
    return request;
  };
  window.Worker = class extends Worker {
    asked = 0;
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => "json" in data && this.count(-1));
    }
    count(more) {
      this.asked += more;
      window.unanswered += more;
    }
    postMessage(message) {
      if ("json" in message) this.count(1);
      super.postMessage(message);
    }
    terminate() {
      this.count(-this.asked);
      super.terminate();
    }
  };
}

export class Visit {
  /** Whatever the page should never do: an uncaught error, a breach of its policy, a request. */
  faults = [];

  static async start(browser, { staysAtStart, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    await context.addInitScript(countRequests);
    return Visit.inTab(context, undefined, staysAtStart);
  }

  static async inTab(context, address = pathToFileURL(PAGE).href, staysAtStart = false) {
    const visit = new Visit();
    const page = (visit.page = await context.newPage());
    page.setDefaultTimeout(30_000);
    page.on("dialog", (dialog) => dialog.accept());
    page.on("pageerror", (error) => visit.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && visit.faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) visit.faults.push(request.url());
    });
    await page.goto(address);
    await visit.settled();
    if (!staysAtStart && (await page.locator("dialog.start").count())) await visit.click("Close");
    return visit;
  }

  async settled() {
    await this.page.locator("main").waitFor();
    await this.page.evaluate(async () => {
      const QUIET_FRAMES = 6;
      for (let quiet = 0; quiet < QUIET_FRAMES; quiet = window.unanswered === 0 ? quiet + 1 : 0) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async click(name, role = "button") {
    await this.page.getByRole(role, { name }).first().click();
    await this.settled();
  }

  /** Chooses something on the start screen. */
  async begin(name) {
    if (!(await this.page.locator("dialog.start").count())) await this.click("Start something new");
    await this.page
      .locator("dialog.start")
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .click();
    await this.settled();
  }

  /** Chooses a brush or a thing to add, and clicks a cell with it. */
  async put(name, cell) {
    const point = await this.pointOf(cell);
    await this.click(name, "radio");
    await this.page.mouse.click(...point);
    await this.settled();
  }

  /** Types in a field of a thing's form, or of the last rule. */
  async fill(label, text) {
    const field = this.page.locator(".inspector, .rule").last().getByLabel(label, { exact: true }).first();
    await field.fill(text);
    await field.blur();
    await this.settled();
  }

  /** What the page says of winning the game, once it has made up its mind. */
  verdict() {
    return this.page.locator('.verdict[aria-busy="false"] [role="status"]').textContent();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  async drop(name, contents) {
    const transfer = ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document
        .querySelector("main")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    await this.page.evaluate(transfer, [name, [...Buffer.from(contents)]]);
    await this.settled();
  }

  /** Pastes where the focus is. `flavours` has each type's text. */
  async paste(flavours) {
    await this.page.evaluate((flavours) => {
      const clipboardData = new DataTransfer();
      Object.entries(flavours).forEach(([type, text]) => clipboardData.setData(type, text));
      document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, flavours);
    await this.settled();
  }

  /** The questions in the open lesson form. */
  async questions() {
    const texts = await this.page.locator(".quiz textarea").evaluateAll((fields) => fields.map((field) => field.value));
    const rows = texts.flatMap((text, index) => (index % 3 ? [] : [[text, texts[index + 1]]]));
    return rows.filter((row) => row.join("") !== "");
  }

  /** The names in the list of work, which is left open. */
  async keptNames() {
    await this.click("Your work");
    return this.page.locator(".kept input").evaluateAll((fields) => fields.map((field) => field.value));
  }

  async openKept(name) {
    await this.click("Your work");
    await this.page.getByRole("button", { name: `Open ${name}`, exact: true }).click();
    await this.settled();
  }

  async link() {
    await this.click("Share");
    return this.page.getByLabel("The link").inputValue();
  }

  /** The file that a button downloads, and its name. */
  async downloaded(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return [readFileSync(await download.path()), download.suggestedFilename()];
  }

  /** With no bytes where the module must have some, the next call throws inside the worker, as a trap does. */
  trapNextRequest() {
    return this.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = post;
        post.call(this, { ...message, bytes: { length: 3.5e9 } });
      };
    });
  }

  async pick(button, paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(button)]);
    await chooser.setFiles(paths.map((path) => resolve(scratch, path)));
  }

  async open(...paths) {
    const before = await this.page.title();
    await this.pick("Open a file", paths);
    await this.page.waitForFunction((before) => document.title !== before || document.querySelector("dialog"), before);
    await this.settled();
  }

  /** The bytes that are downloaded by a button of the Take away panel. */
  async take(label, act = (name) => this.click(name)) {
    await this.click("Take away", "tab");
    const [download] = await Promise.all([this.page.waitForEvent("download"), act(new RegExp(`^${label}`))]);
    return readFileSync(await download.path());
  }

  async set(label, value) {
    await this.click("Settings", "tab");
    const field = this.page.getByLabel(label, { exact: true });
    await field.evaluate((field) => (field.closest("details").open = true));
    if (value === true) await field.click();
    else if (await field.evaluate((field) => field.matches("select"))) await field.selectOption(value);
    else await field.fill(value).then(() => field.press("Enter"));
    await this.settled();
  }

  /** Goes to a cell of columns A to Z, by the keyboard. */
  async goTo(cell) {
    await this.page.getByLabel("Cells", { exact: true }).focus();
    const across = Array(cell.charCodeAt(0) - 65).fill("ArrowRight");
    const down = Array(Number(cell.slice(1)) - 1).fill("ArrowDown");
    for (const key of ["Control+Home", ...across, ...down]) await this.page.keyboard.press(key);
  }

  async type(cell, text) {
    await this.goTo(cell);
    await this.page.keyboard.type(`${text}\n`);
    await this.settled();
  }

  async textOf(cell) {
    await this.goTo(cell);
    return this.page.getByLabel("The cell's text").inputValue();
  }

  /** Where a cell's middle is on the screen, found from the box in which it is typed in. */
  async pointOf(cell) {
    // The grid scrolls a frame after the cursor moves, so where it ends would depend on how fast the keys came.
    for (const stop of ["A1", cell]) {
      await this.goTo(stop);
      await this.settled();
    }
    await this.page.keyboard.press("F2");
    const { x, y } = await this.page.getByLabel("Typing in the cell").boundingBox();
    await this.page.keyboard.press("Escape");
    return [x + 5, y + 5];
  }

  async drag(from, to, button = "left") {
    const [start, end] = [await this.pointOf(from), await this.pointOf(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up({ button });
    await this.settled();
  }

  /** The live picture, as RGBA. */
  async picture() {
    const read = (canvas) => [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data];
    return Buffer.from(await this.page.getByLabel("The live picture").evaluate(read));
  }
}
