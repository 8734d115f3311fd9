// Files that are picked or dropped: each becomes new work, or joins the work that is open.

import type { Engine, Files } from "../engine/engine";
import { Failure } from "../engine/failures";
import type { Flags, FileSelection, Report } from "../engine/protocol";
import { parseAddress } from "../sheet/places";
import { report, work } from "./workspace";
import { pickFiles, readFiles, type NamedFile } from "./files";
import { showError, notify, type Action } from "./notices";
import { open, openLink, type OpenTarget } from "./opening";
import { withPicturesDecoded } from "./pictures";
import { isLessonShown, questions, quizNotes, readQuiz, replaceQuestions } from "./quiz";
import { panel } from "./settings";
import { step } from "./steps";
import { inOwnEngine } from "./tasks";
import { withFrames } from "./video";
import { newWork, withFlags, workFrom, type Work } from "./work";

/** These flags name a file that came with the input, so they also apply to the alternative inputs. */
const COMPANION_FLAGS = ["palette", "moves", "iwad"];
/** Two walls, and the floor between them. */
const MIN_MAP_ROWS = 3;
/** Lines no longer than a tile's code are a column of cells. */
const MAX_SYMBOL = 4;

function describeFiles(given: NamedFile[]): string {
  return given.length === 1 ? (given[0]?.name ?? "") : `${given.length} files`;
}

async function intakeOf(files: Files, engine: Engine): Promise<FileSelection> {
  await engine.open(files);
  return (await engine.ask("choose", { names: [...files.keys()] })).done;
}

async function unpacked(name: string, engine: Engine): Promise<Work> {
  const { done, bytes } = await engine.ask("unpack", { name });
  let end = 0;
  const next = (index: number): typeof bytes => bytes.slice(end, (end += done.lengths[index] ?? 0));
  return workFrom(done.description, new Map(done.description.files.map((file, index) => [file, next(index)])));
}

/** Whether a file's errors cannot be fixed on the page: it has no cells, or is text with no sign of a drawing. */
function isUnfixable({ sheets, isText, problems, range }: Report): boolean {
  const [first, last = first] = range?.split(":").map(parseAddress) ?? [];
  const isFlat = first && last ? last.row - first.row + 1 < MIN_MAP_ROWS : false;
  return sheets.length === 0 || (isText && (isFlat || problems.every((problem) => !problem.cell)));
}

/** Adds files to the open work, unless they cause errors. */
async function join(what: string, files: Files, flags: Flags): Promise<void> {
  await step("Adding the files", (current) => {
    const wasValid = report.value?.problems.length === 0;
    return {
      work: withFlags({ ...current, files: new Map([...current.files, ...files]) }, flags),
      rejects: (problem) => wasValid || files.has(problem.file ?? ""),
      onShown: () => notify(`${what} now goes with ${current.name}.`),
    };
  }).catch((error) => showError(`Could not add ${what}`, error));
}

interface OpenOptions {
  /** Open a text file even if nothing in it looks like a drawing. */
  isForced?: boolean;
  /** The user is choosing a lesson's picture, so a table of questions is an error. */
  isForLesson?: boolean;
}

export async function openFiles(given: NamedFile[], { isForced, isForLesson }: OpenOptions = {}): Promise<void> {
  if (given.length === 0) return;
  const what = describeFiles(given);
  /** Set by `find` once it has identified the files, and run after `open` returns. */
  let followUp: ((isOpen: boolean) => unknown) | undefined;
  let isText = false;

  const find = async (engine: Engine): Promise<OpenTarget | null> => {
    const all = await withPicturesDecoded(await readFiles(given));
    const { input, flags, rivals, quiz, works } = await intakeOf(all, engine);
    const [whole] = works;
    if (whole !== undefined) {
      followUp = () => openFiles(given.filter(({ name }) => name !== whole));
      return { work: await unpacked(whole, engine) };
    }
    if (isForLesson && quiz !== null) {
      throw Failure.of("this is a table of questions, not a picture", "choose a picture, or use “Open a table…”");
    }
    const table = quiz === null ? null : await readQuiz(engine, quiz, all.get(quiz));
    const files = new Map([...all].filter(([name]) => name !== quiz));
    if (input === null) {
      followUp = async () => {
        if (files.size > 0) await join(what, files, flags);
        if (table) await replaceQuestions(table);
        isLessonShown.value ||= table !== null;
      };
      return null;
    }
    followUp = (isOpen) => {
      if (!isOpen) return;
      panel.value = report.value?.kind === "picture" ? "take" : "read";
      quizNotes.value = table?.notes ?? [];
      isLessonShown.value ||= table !== null;
    };
    // A picture that is opened while the lesson form is showing gets a copy of its questions.
    const rows = table?.rows ?? (isLessonShown.value ? questions.value : []);
    const lesson = isLessonShown.value && work.value ? { lesson: work.value.lesson } : {};
    const rejects = (reading: Report): boolean => {
      isText = reading.isText;
      return isUnfixable(reading) && !isForced;
    };
    return {
      work: await withFrames(newWork(input, files, { flags, rivals, questions: rows, ...lesson }), engine),
      rejects,
    };
  };

  const addMore = (): void => void pickFiles().then((more) => openFiles(more.length > 0 ? [...given, ...more] : []));
  const remedies = (): Action[] => [
    ...(given.some(({ name }) => /\.tmx$/i.test(name)) ? [{ label: "Add files that go with it…", act: addMore }] : []),
    ...(isText ? [{ label: "Show its cells anyway", act: () => void openFiles(given, { isForced: true }) }] : []),
  ];
  const isOpen = await open(what, find, remedies);
  await followUp?.(isOpen);
}

/** Opens pasted text as new work if it is a link, or a maze pasted on a drawing. Returns whether it was either. */
export function openPasted(text: string, isOnDrawing: boolean): boolean {
  const lines = text.trim().split(/\r?\n/);
  const isMaze =
    lines.length >= MIN_MAP_ROWS && !text.includes("\t") && lines.every((line) => line.length > MAX_SYMBOL);
  if (/^[^\t]*#\d+\.eN[\w\s>-]{20,}[.,)]?$/.test(text.trim())) void openLink(text);
  else if (isMaze && isOnDrawing) void openFiles([{ name: "Pasted maze.txt", file: new File([text], "maze.txt") }]);
  else return false;
  return true;
}

/** Opens another of the files that came with the input, as new work with a reading of its own. */
export async function openAlternative(input: string): Promise<void> {
  if (!work.value) return;
  const { files, flags: currentFlags, rivals: others, original, input: current } = work.value;
  const flags = Object.fromEntries(Object.entries(currentFlags).filter(([name]) => COMPANION_FLAGS.includes(name)));
  const rivals = [original ?? current, ...others.filter((name) => name !== input)];
  await open(input, async (engine) => ({
    work: await withFrames(newWork(input, files, { flags, rivals }), engine),
    rejects: isUnfixable,
  }));
}

export async function addFiles(): Promise<void> {
  const given = await pickFiles();
  if (given.length === 0) return;
  try {
    const files = await readFiles(given);
    // An IWAD is taken for its art only beside a PWAD, so an open WAD is sorted with the new files.
    const openWad = [...(work.value?.files ?? [])].filter(
      ([name]) => name === work.value?.input && /\.wad$/i.test(name),
    );
    const all = new Map([...openWad, ...files]);
    const { flags } = await inOwnEngine(`Opening ${describeFiles(given)}`, (engine) => intakeOf(all, engine));
    await join(describeFiles(given), files, flags);
  } catch (error) {
    showError(`Could not add ${describeFiles(given)}`, error);
  }
}
