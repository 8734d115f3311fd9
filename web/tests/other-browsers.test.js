// The main paths in Firefox and in WebKit, which Playwright can drive only in builds of its own.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, Key, until } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { PAGE, scratch, written } from "./browser.js";
import { assertSame, file, MAZE, rendered } from "./support.js";

const PATIENCE_MS = 30_000;
const BROWSERS = {
  Firefox: {
    program: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: "/usr/bin/firefox-esr",
        args: ["-headless"],
        prefs: { "browser.download.folderList": 2, "browser.download.dir": scratch },
      },
    },
  },
  WebKit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/** Runs in the page. WebDriver fills a file picker only if it is in the document, and WebKit would ask where to save. */
function prepare(savesFiles) {
  HTMLInputElement.prototype.click = function () {
    document.body.append(this);
  };
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => createObjectURL((window.lastBlob = blob));
  if (!savesFiles) HTMLAnchorElement.prototype.click = () => {};
}

class Session {
  constructor(driver, savesFiles) {
    Object.assign(this, { driver, savesFiles });
  }

  find(selector) {
    return this.driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
  }

  async click(label) {
    const path = `//button[@aria-label="${label}" or text()[normalize-space()="${label}"]]`;
    const button = await this.driver.wait(until.elementLocated(By.xpath(path)), PATIENCE_MS);
    await this.driver.executeScript((button) => button.scrollIntoView({ block: "center" }), button);
    await button.click();
  }

  async goTo(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
    await this.find("main");
    await this.driver.executeScript(prepare, this.savesFiles);
  }

  async open(name) {
    await this.click("Open a file");
    const picker = await this.find("input[type=file]");
    await picker.sendKeys(join(scratch, name));
    await this.driver.wait(until.titleContains(name.split(".")[0]), PATIENCE_MS);
    await this.driver.executeScript((picker) => picker.remove(), picker);
  }

  async picture() {
    const read = (canvas) => [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data];
    return Buffer.from(await this.driver.executeScript(read, await this.find(".glass canvas")));
  }

  waitForPicture(isWanted, what) {
    return this.driver.wait(async () => isWanted(await this.picture()), PATIENCE_MS, `the picture is not ${what}`);
  }

  async take(label, name) {
    await this.click("Take away");
    await this.click(label);
    await this.driver.wait(until.elementTextContains(await this.find(".made"), name), PATIENCE_MS);
    if (!this.savesFiles) {
      const read = async () => [...new Uint8Array(await window.lastBlob.arrayBuffer())];
      return Buffer.from(await this.driver.executeScript(read));
    }
    const path = join(scratch, name);
    await this.driver.wait(() => existsSync(path) && readFileSync(path).length > 0, PATIENCE_MS);
    return readFileSync(path);
  }
}

async function mainPaths(session) {
  const { driver } = session;
  const address = pathToFileURL(PAGE).href;
  await session.goTo(address);
  await session.click("Close");
  await session.open(file("maze.txt", MAZE));
  await session.waitForPicture((picture) => picture.equals(rendered("maze.txt")), "that of the file");

  await (await session.find(".grid")).sendKeys(Key.ARROW_DOWN, Key.ARROW_DOWN, Key.ARROW_RIGHT, "h");
  await (await session.find(".cell-editor")).sendKeys(Key.ENTER);
  const edited = file("edited.txt", MAZE.replace("#.#...#", "#h#...#"));
  const wanted = rendered(edited);
  const showsEdit = () => session.waitForPicture((picture) => picture.equals(wanted), "that of the edit");
  await showsEdit();

  await (await session.find(".glass canvas")).sendKeys("d");
  await session.waitForPicture((picture) => !picture.equals(wanted), "that of a game");
  assertSame(
    await session.take("Playable workbook", "maze-playable.xlsx"),
    written("xlsx", "compile", file("source.xlsx", await session.take("Source workbook", "maze.xlsx"))),
  );

  await session.goTo(address);
  await showsEdit();
  await session.click("Share");
  const link = await (await session.find("[aria-label='The link']")).getAttribute("value");
  await session.click("Copy");
  await driver.wait(until.elementTextIs(await session.find("dialog .primary"), "Copied"), PATIENCE_MS);
  await session.goTo(link);
  assert.equal(await driver.getTitle(), "maze 2 · sheetcast");
  await showsEdit();
}

for (const [name, { program, capabilities }] of Object.entries(BROWSERS)) {
  const lacksDriver = spawnSync(program, ["--help"]).error && `${program} is not installed`;
  const lacksScreen = name === "WebKit" && !process.env.DISPLAY && "WebKit needs a display, such as xvfb-run gives";
  const skip = !process.env.CI && (lacksDriver || lacksScreen);
  test(`${name} opens, edits, plays, downloads, reloads and shares`, { skip }, async () => {
    const port = await findFreePort();
    // Firefox's profile, and WebKit's, must not be the user's own.
    const env = { ...process.env, HOME: scratch, XDG_DATA_HOME: scratch, XDG_CACHE_HOME: scratch };
    const server = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
    let driver;
    try {
      await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MS);
      driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 900 });
      await mainPaths(new Session(driver, name === "Firefox"));
    } finally {
      await driver?.quit();
      server.kill();
    }
  });
}
