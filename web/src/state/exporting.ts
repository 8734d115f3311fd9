// Makes the files that are taken away, in an engine of their own, so that the page stays live.

import { effect, signal } from "@preact/signals";
import { Engine, type Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Bytes, Flags, Order, Picture, Product } from "../engine/protocol";
import { copy, putCells } from "../sheet/clipboard";
import { hexOf } from "../sheet/colours";
import { attempt, inTurn, kind, liveEngine, progress, report, slot, work } from "./desk";
import { download, pickFiles, readFiles } from "./files";
import { asTask, complain, tell } from "./notices";
import { openWork } from "./opening";
import { callOf, titleOf, withFlags, workOf, type Work } from "./work";

export type Destination = "new" | "this" | "another";

interface Made {
  name: string;
  bytes: Bytes;
  what: string;
  notes: string[];
}

const NAME_ENDINGS: Record<Product, string> = {
  playable: "-playable.xlsx",
  game: "-game.xlsx",
  frame: "-render.xlsx",
  sequence: "-frames.xlsx",
  flipbook: "-flipbook.xlsx",
  tiles: "-tiles.xlsx",
  numbers: "-numbers.xlsx",
  lesson: "lesson.xlsx",
  key: "lesson-key.xlsx",
  png: ".png",
  gif: ".gif",
  rle: ".rle",
};
/** Their names must not give the picture away. */
const NAMELESS: Product[] = ["lesson", "key"];
const STILLS: Product[] = ["frame", "png", "numbers"];
const SEQUENCES: Product[] = ["sequence", "flipbook", "gif", "rle"];
const ADDABLE: Product[] = ["frame", "sequence", "flipbook", "tiles", "numbers"];
/** A spreadsheet program takes minutes to paste more. */
const MOST_COPIED_CELLS = 250_000;

export const destination = signal<Destination>("new");
/** Whether a sequence is the game that was just played, when there is one. */
export const replaysGame = signal(true);
export const isMaking = signal(false);
/** What the library had to say about the last file. */
export const lastMade = signal<Omit<Made, "bytes"> | null>(null);

let maker: Engine | undefined;

effect(() => {
  void slot.value;
  destination.value = "new";
  lastMade.value = null;
});

/** The order for a product of the work as it stands. A still is of the place that the game has got to. */
export function orderFor(product: Product): Promise<[Order, Work]> {
  return inTurn(async () => {
    const current = work.value;
    if (!current) throw new Error("nothing is open");
    const order = { call: callOf(current), product, isLife: kind.value === "life" };
    const isOfGame = STILLS.includes(product)
      ? progress.value !== "unplayed"
      : SEQUENCES.includes(product) && progress.value === "playing" && replaysGame.value;
    if (!isOfGame) return [order, current];
    const { flags, recording } = (await liveEngine().ask("played", {})).done;
    return [{ ...order, call: callOf(withFlags(current, flags)), recording }, current];
  });
}

/** An empty value takes its flag away. */
export function withOrderFlags(order: Order, flags: Flags): Order {
  return { ...order, call: callOf(withFlags({ ...order.call, files: new Map() }, flags)) };
}

/** `flags` and `files` are added to the work's own. */
export async function make(
  product: Product,
  into?: [name: string, workbook: Bytes],
  flags: Flags = {},
  files: Files = new Map(),
): Promise<Made> {
  const [usual, from] = await orderFor(product);
  const order = { ...withOrderFlags(usual, flags), into: into?.[0] };
  const name = into?.[0] ?? (NAMELESS.includes(product) ? "" : titleOf(from)) + NAME_ENDINGS[product];
  const engine = (maker = maker && !maker.isStopped ? maker : new Engine());
  isMaking.value = true;
  try {
    return await asTask(`Making ${name}`, engine, async () => {
      await engine.open(new Map([...from.files, ...files]));
      const { done, bytes } = await engine.ask("make", { order }, into?.[1]);
      return { name, bytes, ...done };
    });
  } finally {
    isMaking.value = false;
  }
}

async function deliver(product: Product, into?: [string, Bytes], flags = {}): Promise<void> {
  try {
    const { bytes, ...made } = await make(product, into, flags);
    download(made.name, bytes);
    lastMade.value = made;
  } catch (error) {
    const isRefusal = into && error instanceof Failure && error.troubles.some((trouble) => trouble.isRefusal);
    const force = { label: "Replace it in the download", act: () => void deliver(product, into, { force: "yes" }) };
    complain("Could not make the file", error, isRefusal && !("force" in flags) ? [force] : []);
  }
}

export async function takeAway(product: Product): Promise<void> {
  if (destination.value === "new" || !ADDABLE.includes(product)) return deliver(product);
  try {
    const [own] =
      destination.value === "another"
        ? await readFiles(await pickFiles(".xlsx,.xlsm", false))
        : await inTurn(() =>
            Promise.resolve([...(work.value?.files ?? [])].filter(([name]) => name === work.value?.input)),
          );
    if (own) await deliver(product, own);
  } catch (error) {
    complain("Could not read the workbook", error);
  }
}

export function takeSource(isXlsx: boolean): Promise<void> {
  return attempt("Making the workbook", async (work, engine) => {
    const name = isXlsx ? work.input : `${titleOf(work)}.xlsx`;
    download(name, (await engine.ask("workbook", {})).bytes);
    const flags = Object.keys(work.flags).map((flag) => `--${flag}`);
    const notes =
      flags.length > 0 ? [`these settings are kept by the page, and are not in it: ${flags.join(", ")}`] : [];
    lastMade.value = { name, what: "the sheets that you draw on", notes };
  });
}

/** A pattern or a picture has no cells to draw on until it is written as frames. */
export async function turnIntoCells(): Promise<void> {
  const isLife = kind.value === "life";
  try {
    const isAnimation = report.value?.facts.some(([name, value]) => name === "frames" && value !== "1");
    const product = isAnimation ? "sequence" : "frame";
    const { name, bytes } = await make(product, undefined, isLife ? { generations: "0" } : {});
    const input = name.replace(NAME_ENDINGS[product], "-cells.xlsx");
    await openWork(workOf(input, bytes, { as: isLife ? "life" : "picture" }));
  } catch (error) {
    complain("Could not turn it into cells", error);
  }
}

export function copyFrame({ width, height, palette, pixels }: Picture): void {
  if (width * height > MOST_COPIED_CELLS) return tell("This frame is too large to paste. Take it as a workbook.");
  const inks = [{ text: "", fill: "" }, ...palette.map((packed) => ({ text: "", fill: hexOf(packed) }))];
  const row = (_: unknown, y: number): typeof inks =>
    Array.from(pixels.subarray(y * width, (y + 1) * width), (number) => inks[number] ?? { text: "", fill: "" });
  const isCopied = copy((clipboard) => putCells(clipboard, Array.from({ length: height }, row), true));
  tell(
    isCopied
      ? `Copied ${width}×${height} coloured cells. Paste them into a sheet, then make its columns narrow.`
      : "The browser did not let the page copy.",
  );
}

export function takeSelfTest(): Promise<void> {
  return attempt("Making the workbook", async (_, engine) => {
    const name = "selftest.xlsx";
    download(name, (await engine.ask("starter", { call: { input: "selftest", flags: {} } })).bytes);
    lastMade.value = { name, what: "open it in your spreadsheet program, and follow its first lines", notes: [] };
  });
}
