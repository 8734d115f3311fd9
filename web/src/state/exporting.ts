// Builds downloads one at a time, in a separate engine, so that the page stays responsive.

import { effect, signal } from "@preact/signals";
import { Engine, type Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import { settingMention, noteOf } from "../engine/messages";
import type { Bytes, Download, Order, Picture, Product } from "../engine/protocol";
import { copy, putCells } from "../sheet/clipboard";
import { hexOf } from "../sheet/colours";
import { kind, load, report, slot } from "./workspace";
import { download, pickFiles, readFiles } from "./files";
import { closeAction, showError, prompt, notify } from "./notices";
import { openNew } from "./opening";
import { destinations, GROUPS, orderFor, plainOrder } from "./orders";
import { settledWork } from "./steps";
import { asTask, Queue } from "./tasks";
import { descriptionOf, fileStem, starterCall, withFlags, workOf, type Work } from "./work";

export interface NamedDownload extends Download {
  name: string;
  bytes: Bytes;
}

type NamedBytes = [name: string, bytes: Bytes];

const FILE_SUFFIXES: Record<Product, string> = {
  sealed: "-sealed.xlsx",
  playable: "-playable.xlsx",
  game: "-game.xlsx",
  frame: "-render.xlsx",
  sequence: "-frames.xlsx",
  flipbook: "-flipbook.xlsx",
  tiles: "-tiles.xlsx",
  numbers: "-numbers.xlsx",
  lesson: "lesson.xlsx",
  key: "lesson-key.xlsx",
  escape: "escape-room.xlsx",
  png: ".png",
  gif: ".gif",
  rle: ".rle",
};
/** These are not named after the work, which could give the picture away. */
const FIXED_NAME_PRODUCTS: Product[] = ["lesson", "key", "escape"];
const INTO_PRODUCTS: Product[] = ["frame", "sequence", "flipbook", "tiles", "numbers"];
/** A spreadsheet program takes minutes to paste more. */
const MAX_COPIED_CELLS = 250_000;

/** The library's description of the last download, and its notes. */
export const lastMade = signal<Pick<NamedDownload, "name" | "what" | "notes"> | null>(null);

const queue = new Queue();
let exportEngine: Engine | undefined;

effect(() => {
  void slot.value;
  lastMade.value = null;
});

function inQueue<T>(name: string, run: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = (): Engine => (exportEngine = exportEngine && !exportEngine.isStopped ? exportEngine : new Engine());
  return asTask(`Making ${name}`, (task) => queue.add(() => run(task.start(engine))));
}

export function make(
  order: Order,
  from: Work,
  more: { into?: NamedBytes; files?: Files; name?: string } = {},
): Promise<NamedDownload> {
  const [host, workbook] = more.into ?? [];
  const name =
    host ??
    more.name ??
    (FIXED_NAME_PRODUCTS.includes(order.product) ? "" : fileStem(from.name)) + FILE_SUFFIXES[order.product];
  return inQueue(name, async (engine) => {
    await engine.open(new Map([...from.files, ...(more.files ?? [])]));
    const { done, bytes } = await engine.ask("make", { order: { ...order, into: host } }, workbook);
    return { name, bytes, ...done };
  });
}

function finishDownload({ name, bytes, what, notes }: Omit<NamedDownload, "warnings">): void {
  download(name, bytes);
  lastMade.value = { name, what, notes };
}

async function deliver(order: Order, from: Work, into?: NamedBytes): Promise<void> {
  try {
    const made = await make(order, from, { into });
    if (made.warnings.length === 0) return finishDownload(made);
    const actions = [{ label: "Download it anyway", act: () => finishDownload(made) }, closeAction("Cancel")];
    prompt({ title: `Before you take ${made.name}`, warnings: made.warnings, actions });
  } catch (error) {
    const isRefusal = into && error instanceof Failure && error.problems.some((problem) => problem.isRefusal);
    const forced = { ...order, call: withFlags(order.call, { force: "yes" }) };
    const force = { label: "Replace it in the download", act: () => void deliver(forced, from, into) };
    showError("Could not make the file", error, isRefusal && !order.call.flags.force ? [force] : []);
  }
}

/** Builds the source workbook and passes it to `use`, after the user has confirmed anything that it leaves out. */
async function withSourceWorkbook(from: Work, use: (file: NamedBytes) => void, isWhole = false): Promise<void> {
  const name = fileStem(from.name) + (/\.xlsm$/i.test(from.input) ? ".xlsm" : ".xlsx");
  const [{ done: read }, { done, bytes }] = await inQueue(
    name,
    async (engine) => [await load(engine, from), await engine.ask("sourceWorkbook", { isWhole })] as const,
  );
  const missed = read.settings.filter((setting) => setting.changesPicture && done.unstored.includes(setting.name));
  const names = missed.flatMap((setting) => [", ", settingMention(setting.name)]).slice(1);
  const warnings = done.losses.map((loss) => noteOf(loss));
  if (missed.length > 0) warnings.push(noteOf("a workbook cannot hold these settings: ", ...names));
  if (warnings.length === 0 && !done.listing) return use([name, bytes]);
  const whole = { label: "Keep the other cells too", act: () => reportErrors(withSourceWorkbook(from, use, true)) };
  const actions = [{ label: "Download", act: () => use([name, bytes]) }, ...(done.listing ? [whole] : [])];
  prompt({
    title: `Before you take ${name}`,
    warnings,
    listing: done.listing,
    actions: [...actions, closeAction("Cancel")],
  });
}

function reportErrors(making: Promise<unknown>): void {
  making.catch((error) => showError("Could not make the file", error));
}

async function exportProduct(product: Product): Promise<void> {
  const destination = INTO_PRODUCTS.includes(product) ? destinations.value[GROUPS[product] ?? "frame"] : "new";
  // The file picker needs a recent user gesture, so it opens before any `await`.
  const picked = destination === "another" ? pickFiles(".xlsx,.xlsm", false).then(readFiles) : null;
  const [[order, from], files] = await Promise.all([orderFor(product), picked]);
  if (destination === "this") return withSourceWorkbook(from, (source) => void deliver(order, from, source));
  const [other] = files ?? [];
  if (other || !files) await deliver(order, from, other);
}

export function downloadProduct(product: Product): void {
  reportErrors(exportProduct(product));
}

export function downloadSource(): void {
  const use = ([name, bytes]: NamedBytes): void =>
    finishDownload({ name, bytes, what: "the sheets that you draw on", notes: [] });
  reportErrors(settledWork().then((from) => withSourceWorkbook(from, use)));
}

export function downloadSelfTest(): void {
  const [name, what] = ["selftest.xlsx", "open it in your spreadsheet program, and follow its first lines"];
  const making = inQueue(name, (engine) => engine.ask("starter", { call: starterCall("selftest") }));
  reportErrors(making.then(({ bytes }) => finishDownload({ name, bytes, what, notes: [] })));
}

/** Downloads all of a piece of work, as a file that the page can reopen. */
export function saveToFile(found: Promise<Work>): void {
  const pack = async (from: Work): Promise<void> => {
    const name = `${fileStem(from.name)}.sheetcast`;
    const { bytes } = await inQueue(name, async (engine) => {
      await engine.open(from.files);
      return engine.ask("pack", { description: descriptionOf(from) });
    });
    download(name, bytes);
    notify(`Downloaded ${name}. It has every sheet and answer, and opens on this page.`);
  };
  reportErrors(found.then(pack));
}

/** A pattern or a picture has no cells to draw on until it is written as frames. */
export async function turnIntoCells(): Promise<void> {
  try {
    const from = await settledWork();
    const isLife = kind.value === "life";
    const isAnimation = report.value?.facts.some(([name, value]) => name === "frames" && value !== "1");
    const order = plainOrder(isAnimation ? "sequence" : "frame", withFlags(from, isLife ? { generations: "0" } : {}));
    const { bytes } = await make(order, from);
    const { questions, lessonSize, lesson } = from;
    const more = { flags: { as: isLife ? "life" : "picture" }, questions, lessonSize, lesson };
    await openNew(workOf(`${fileStem(from.name)}-cells.xlsx`, bytes, more));
  } catch (error) {
    showError("Could not turn it into cells", error);
  }
}

export function copyFrame({ width, height, palette, pixels }: Picture): void {
  if (width * height > MAX_COPIED_CELLS) return notify("This frame is too large to paste. Take it as a workbook.");
  const inks = [{ text: "", fill: "" }, ...palette.map((packed) => ({ text: "", fill: hexOf(packed) }))];
  const row = (_: unknown, y: number): typeof inks =>
    Array.from(pixels.subarray(y * width, (y + 1) * width), (number) => inks[number] ?? { text: "", fill: "" });
  const isCopied = copy((clipboard) => putCells(clipboard, Array.from({ length: height }, row), true));
  notify(
    isCopied
      ? `Copied ${width}×${height} coloured cells. Paste them into a sheet, then make its columns narrow.`
      : "The browser did not let the page copy.",
  );
}
