// Opens starters, files, links and kept work. Each is read by a new engine, so a failure leaves the desk as it is.

import { signal } from "@preact/signals";
import { Engine, fromBase64, type Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Flags } from "../engine/protocol";
import { inTurn, read, replace, report, slot, work } from "./desk";
import { pickFiles, readFiles, type Named } from "./files";
import { asTask, complain, tell, type Action } from "./notices";
import { isMysteryShown, takeQuiz } from "./quiz";
import { panel } from "./settings";
import { lastLabel, load, newId, saving, UNTOUCHED, type Label, type Slot } from "./storage";
import { withFrames } from "./video";
import { titleOf, withFlags, workOf, type Work } from "./work";

/** The bundler puts the grid starter here, in Base64, since to write it would hold up the first picture. */
declare const FIRST_WORKBOOK: string;

/** The other files that came with the input, and could have been it. */
export const rivals = signal<string[]>([]);

function mayLeave(): boolean {
  const isAtRisk = work.value && slot.value.id !== UNTOUCHED && saving.value === "failed";
  return !isAtRisk || confirm("This browser could not keep your work. Open the other anyway?");
}

/** Returns whether it opened. */
function open(what: string, find: (engine: Engine) => Promise<[Slot, Work]>, actions?: Action[]): Promise<boolean> {
  return inTurn(async () => {
    if (!mayLeave()) return false;
    const engine = new Engine();
    await engine.ready;
    try {
      await asTask(`Opening ${what}`, engine, async () => {
        const [newSlot, next] = await find(engine);
        await engine.open(next.files);
        const reading = await read(engine, next);
        const isKept = ![UNTOUCHED, newSlot.id].includes(slot.value.id) && saving.value !== "failed";
        const left = isKept && work.value;
        rivals.value = [];
        replace(engine, newSlot, next, reading);
        if (left) tell(`“${titleOf(left)}” is kept under Your work.`);
      });
      return true;
    } catch (error) {
      engine.stop();
      complain(`Could not open ${what}`, error, actions);
      return false;
    }
  });
}

export async function openStarter(kind: string, flags: Flags = {}): Promise<void> {
  const isOpen = await open("the starter", async (engine) => {
    const { bytes } = await engine.ask("starter", { call: { input: kind, flags } });
    return [{ id: UNTOUCHED }, workOf(`${kind}.xlsx`, bytes)];
  });
  if (isOpen) panel.value = "take";
}

export function openWork(next: Work): Promise<boolean> {
  return open(titleOf(next), () => Promise.resolve([{ id: newId() }, next]));
}

export function openKept(label: Label, actions?: Action[]): Promise<boolean> {
  return open(label.title, () => load(label), actions);
}

/** Takes a whole address, or the part after its #. */
export function openLink(address: string): Promise<boolean> {
  return open("the link", async (engine) => {
    const { done, bytes } = await engine.ask("unlink", { link: address.slice(address.lastIndexOf("#") + 1).trim() });
    const fileName =
      done.title
        .replace(/[\\/:*?"<>|\p{C}]/gu, " ")
        .trim()
        .slice(0, 80) || "level";
    return [{ id: newId() }, workOf(`${fileName}.xlsx`, bytes, done.flags)];
  });
}

/** Files that only go with another, such as a palette, join the work that is open. */
export async function openFiles(given: Named[]): Promise<void> {
  if (given.length === 0) return;
  let others: string[] = [];
  let isJoined = false;
  let hasQuiz = false;
  const find = async (engine: Engine): Promise<[Slot, Work]> => {
    const files = await readFiles(given);
    await engine.open(files);
    const { input, flags, rivals, quiz } = (await engine.ask("choose", { names: [...files.keys()] })).done;
    others = rivals;
    if (quiz !== null) await takeQuiz(engine, quiz, files.get(quiz));
    hasQuiz = quiz !== null;
    if (input !== null) return [{ id: newId() }, await withFrames({ input, flags, files }, engine)];
    if (hasQuiz && work.value) return [slot.value, work.value];
    if (!work.value) throw Failure.of("these files only go with another", "choose them together with their map");
    isJoined = true;
    return [slot.value.id === UNTOUCHED ? { id: newId() } : slot.value, joined(work.value, files, flags)];
  };
  const addMore = {
    label: "Add files that go with it…",
    act: () => void pickFiles().then((more) => openFiles([...given, ...more])),
  };
  const what = given.length === 1 ? (given[0]?.name ?? "") : `${given.length} files`;
  const mayNameOthers = given.some(({ name }) => /\.tmx$/i.test(name));
  if (!(await open(what, find, mayNameOthers ? [addMore] : []))) return;
  rivals.value = others;
  if (isJoined && work.value) tell(`${what} now goes with ${titleOf(work.value)}.`);
  if (report.value) panel.value = "read";
  if (hasQuiz) isMysteryShown.value = true;
}

function joined(current: Work, files: Files, flags: Flags): Work {
  return withFlags({ ...current, files: new Map([...current.files, ...files]) }, flags);
}

export async function addFiles(): Promise<void> {
  const [current, given] = [work.value, await pickFiles()];
  if (!current || given.length === 0) return;
  await open("the files", async () => [slot.value, joined(current, await readFiles(given), {})]);
}

async function openAddress(): Promise<boolean> {
  const link = location.hash.slice(1);
  // From here on it is kept work, and a reload must not bring back the link's own cells.
  if (link) history.replaceState(null, "", location.pathname + location.search);
  return link !== "" && openLink(link);
}

/** Opens the link in the address, or else the last work, or else a starter. */
export async function openFirst(): Promise<void> {
  addEventListener("hashchange", () => void openAddress());
  if (await openAddress()) return;
  const last = await lastLabel().catch(() => undefined);
  if (last && (await openKept(last))) return;
  await open("the starter", () =>
    Promise.resolve([{ id: UNTOUCHED }, workOf("grid.xlsx", fromBase64(FIRST_WORKBOOK))]),
  );
}
