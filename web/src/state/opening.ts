// Opens starters, links and saved work. Each is read by a new engine, so a failure leaves the workspace unchanged.

import { signal } from "@preact/signals";
import fish from "../pictures/fish.png";
import { Engine, fromBase64 } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Bytes, Flags, Report } from "../engine/protocol";
import { askForPersistence, lastBookmark, setBookmark, type Bookmark } from "./browser";
import { INITIAL_VIEW_STATE, read, replace, slot, engineQueue, work } from "./workspace";
import { questionsOfVersion1 } from "./migration";
import { showError, notify, type Action } from "./notices";
import { readQuiz } from "./quiz";
import { panel } from "./settings";
import { settledWork } from "./steps";
import { uniqueName, labels, load, newId, onOtherTabsChange, save, unsaved, type Slot } from "./storage";
import { asTask, Queue } from "./tasks";
import { fileStem, MAX_NAME_LENGTH, starterCall, workOf, type Work } from "./work";

/** The bundler puts the grid starter here, in Base64, because generating it would delay the first picture. */
declare const FIRST_WORKBOOK: string;

export interface OpenTarget {
  work: Work;
  /** Where the work is stored; absent for new work. */
  slot?: Slot;
  level?: string;
  /** Set for a starter, which is not stored until it is changed. */
  starter?: Bookmark;
  /** Given a report with errors, whether to refuse to open the work. */
  rejects?: (report: Report) => boolean;
}

export const STARTER_NAMES: Record<string, string> = {
  room: "My 3D game",
  flat: "My flat game",
  lesson: "My lesson",
  picture: "Fish",
  grid: "Rooms",
  maze: "Maze",
  dungeon: "Dungeon",
  sokoban: "Sokoban",
  chase: "Chase",
  quest: "Quest",
  segments: "Angled walls",
  life: "Life",
  tiles: "Tile world",
  match: "Match",
};

/** Few enough to see all at once, and to type over. */
const EXAMPLE_QUESTIONS = 5;

export const isStartShown = signal(false);

const queue = new Queue();

/** Waits for all queued steps, as the user may draw while other work loads. Returns a notice of where the work is. */
async function leave(): Promise<string | null> {
  if (!work.value) return null;
  do await settledWork().catch(() => null);
  while (!engineQueue.isIdle);
  const { name } = work.value;
  if (unsaved.value.has(slot.value.id)) return `“${name}” is under Your work only until this tab is closed.`;
  return slot.value.revision ? `“${name}” is kept under Your work.` : null;
}

async function activate(target: OpenTarget, engine: Engine, onRead: () => void): Promise<void> {
  const next = target.slot ? target.work : { ...target.work, name: await uniqueName(target.work.name) };
  const result = await read(engine, next, {
    ...INITIAL_VIEW_STATE,
    sheetName: target.level,
    level: target.level ?? null,
  });
  const { problems } = result.report;
  if (problems.length > 0 && target.rejects?.(result.report)) throw new Failure(problems);
  onRead();
  const targetSlot = target.slot ?? { id: newId(), thumbnail: result.thumbnail };
  if (!target.slot && !target.starter) await save(targetSlot, next);
  const notice = await leave();
  replace(engine, targetSlot, next, result);
  if (!unsaved.value.has(targetSlot.id)) setBookmark(target.starter ?? { id: targetSlot.id });
  if (notice) notify(notice);
  if (!target.slot && targetSlot.revision) void askForPersistence();
}

/** Returns whether the work opened. `find` returns null if there is nothing to open. */
export async function open(
  what: string,
  find: (engine: Engine) => Promise<OpenTarget | null>,
  remedies: (error: unknown) => Action[] = () => [],
): Promise<boolean> {
  let engine: Engine | undefined;
  let hadWork = false;
  try {
    const isOpen = await asTask(`Opening ${what}`, (task) =>
      queue.add(async () => {
        const reader = (engine = task.start(() => new Engine()));
        hadWork = work.value !== null;
        const target = await find(reader);
        // Once the work has been read, it is too late to cancel.
        if (target) await activate(target, reader, () => task.end());
        return target !== null;
      }),
    );
    if (isOpen) {
      // The first work opens behind the start screen.
      if (hadWork) isStartShown.value = false;
      return true;
    }
  } catch (error) {
    showError(`Could not open ${what}`, error, remedies(error));
  }
  engine?.stop();
  return false;
}

/** A starter's input, and what else its work has. */
async function starterWork(starter: string, flags: Flags, engine: Engine): Promise<Work> {
  const made = async (kind: string): Promise<Bytes> =>
    (await engine.ask("starter", { call: starterCall(kind, flags) })).bytes;
  if (starter === "grid") return workOf("grid.xlsx", fromBase64(FIRST_WORKBOOK));
  if (starter !== "lesson" && starter !== "picture") return workOf(`${starter}.xlsx`, await made(starter));
  const questions = starter === "lesson" ? (await readQuiz(engine, "quiz.xlsx", await made("quiz"))).rows : [];
  return workOf("fish.png", fromBase64(fish.slice(fish.indexOf(",") + 1)), {
    questions: questions.slice(0, EXAMPLE_QUESTIONS),
  });
}

export function openBlankPicture(width: number, height: number): Promise<boolean> {
  return open("a blank picture", async (engine) => {
    const { bytes } = await engine.ask("blankPicture", { width, height });
    return { work: workOf("picture.xlsx", bytes, { name: "My picture" }) };
  });
}

export async function openStarter(starter: string, flags: Flags = {}, more: Partial<Work> = {}): Promise<boolean> {
  const isOpen = await open("the starter", async (engine) => {
    const made = { ...(await starterWork(starter, flags, engine)), name: STARTER_NAMES[starter] ?? starter };
    return { work: made.questions.length > 0 ? made : { ...made, ...more }, starter: { starter, flags } };
  });
  if (isOpen) panel.value = "take";
  return isOpen;
}

export function openNew(next: Work): Promise<boolean> {
  return open(next.name, () => Promise.resolve({ work: next }));
}

export function openSaved(id: string, title: string): Promise<boolean> {
  return open(title, () => (id === slot.value.id ? Promise.resolve(null) : load(id)));
}

/** Takes a whole URL, or only its fragment. */
export function openLink(address: string): Promise<boolean> {
  return open("the link", async (engine) => {
    // A mail program may have wrapped it, and quoted its lines.
    const link = address.slice(address.lastIndexOf("#") + 1).replace(/[\s>]/g, "");
    const { done, bytes } = await engine.ask("unlink", { link });
    const { title, flags, reading } = done;
    return {
      work: workOf(`${fileStem(title)}.xlsx`, bytes, { name: title.slice(0, MAX_NAME_LENGTH), flags, reading }),
    };
  });
}

async function openAddress(): Promise<boolean> {
  const link = location.hash.slice(1);
  // The link becomes saved work. Drop the fragment, so that a reload keeps the user's edits.
  if (link) history.replaceState(null, "", location.pathname + location.search);
  return link !== "" && openLink(link);
}

/** Opens the link in the URL, or else the last work, or else a starter. */
export async function openFirst(): Promise<void> {
  addEventListener("hashchange", () => void openAddress());
  onOtherTabsChange(() => {
    if (work.value) settledWork().catch((error) => showError("Could not read another tab's changes", error));
  });
  if (await openAddress()) return;
  const [bookmark, all] = [lastBookmark(), await labels()];
  // Until any work is saved in the current format, a starter gets the shared questions of format 1.
  const more = all.every(({ version }) => version === 1) ? { questions: questionsOfVersion1() } : {};
  if (bookmark && "starter" in bookmark) {
    if (await openStarter(bookmark.starter, bookmark.flags, more)) return;
  } else {
    const last = all.find(({ id }) => id === bookmark?.id) ?? all[0];
    if (last && (await openSaved(last.id, last.title))) return;
  }
  isStartShown.value = true;
  await openStarter("grid", {}, more);
}
