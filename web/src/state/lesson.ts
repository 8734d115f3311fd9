// Making a lesson of the open work and its questions.

import { effect, signal } from "@preact/signals";
import { noteOf } from "../engine/messages";
import { problemsOf } from "../engine/failures";
import type { Engine, Files } from "../engine/engine";
import type {
  LessonOptions,
  Order,
  Part,
  Picture,
  Product,
  Quiz,
  QuizRow,
  ProblemInfo,
  SheetPicture,
} from "../engine/protocol";
import { parseAddress } from "../sheet/places";
import type { Edit } from "../sheet/sheet";
import { liveEngine, currentWork, pictureOf, slot, engineQueue, work } from "./workspace";
import { make, type NamedDownload } from "./exporting";
import { download, pickFiles, readFiles } from "./files";
import { openFiles } from "./intake";
import { workById } from "./savedWork";
import { questionsOfVersion1 } from "./migration";
import { notify } from "./notices";
import { openNew } from "./opening";
import { plainOrder } from "./orders";
import {
  countText,
  isLessonShown,
  lessonKind,
  questions,
  quizNotes,
  readQuiz,
  replaceQuestions,
  reviseQuestions,
  setCells,
  tableFile,
  type LessonKind,
} from "./quiz";
import { settledWork, step } from "./steps";
import { load, save } from "./storage";
import { inOwnEngine } from "./tasks";
import { fileStem, withFlags, workOf, type Work } from "./work";

/** No file of the user's can have this name. */
const QUIZ_NAME = "<the questions>";
const PUPILS_NAME = "<the pupils>";
const HEADER: QuizRow = ["Question", "Answer", "Hint"];
const TABLES = ".xlsx,.xlsm,.xlsb,.xls,.ods,.csv,.tsv,.txt";
/** None is named after the work, which could give the picture away. */
const FILE_STEMS: Record<LessonKind, string> = {
  lesson: "lesson",
  numbers: "colouring",
  escape: "escape-room",
  sealed: "game",
};

export const mysteryPicture = signal<Picture | null>(null);
export const lessonProblems = signal<ProblemInfo[]>([]);
export const lessonMade = signal<string[]>([]);

effect(() => {
  void slot.value;
  mysteryPicture.value = null;
});

effect(() => {
  void work.value;
  lessonMade.value = lessonProblems.value = [];
});

/** The questions that the work had when the form was opened on it. */
let questionsAtOpening: QuizRow[] = [];

effect(() => {
  void [slot.value, isLessonShown.value];
  questionsAtOpening = work.peek()?.questions ?? [];
});

/** A lesson uses `lessonSize`, because the work's `size` flag is meant for its frames. */
function lessonOrder(product: Product, from: Work): Order {
  return plainOrder(product, product === "sealed" ? from : withFlags(from, { size: from.lessonSize }));
}

/** The work with the form's options as flags, and the files that those name. A game has questions of its own. */
function withOptions(from: Work, kind: LessonKind, isForClass: boolean): [Work, Files] {
  const { title, pick, seed, pupils } = from.lesson;
  const hasQuestions = from.questions.length > 0 && kind !== "sealed";
  const files: Files = new Map([
    [QUIZ_NAME, tableFile([HEADER, ...from.questions])],
    [
      PUPILS_NAME,
      tableFile([...(/^names?\n/i.test(pupils) ? [] : [["Name"]]), ...pupils.split("\n").map((name) => [name])]),
    ],
  ]);
  const flags = {
    ...(seed && { seed }),
    ...(hasQuestions && { questions: QUIZ_NAME, pick }),
    title: title.trim(),
    pupils: isForClass ? PUPILS_NAME : "",
  };
  return [withFlags(from, flags), files];
}

/** Converts an error's cell in a generated file to a question's or a pupil's number. The first is on row 2. */
export function inFormTerms(found: ProblemInfo): ProblemInfo {
  // The form has a field of its own for the size.
  const isSize = (part: Part): boolean => typeof part !== "string" && part.kind === "setting" && part.name === "size";
  const problem = { ...found, help: found.help.map((part) => (isSize(part) ? "“Cells across”" : part)) };
  const what = { [QUIZ_NAME]: "Question", [PUPILS_NAME]: "Pupil" }[problem.file ?? ""];
  if (!what) return problem;
  const row = Number(problem.cell?.slice(1));
  return { ...problem, file: row ? `${what} ${row - 1}` : null, cell: null };
}

async function reportErrors(act: () => Promise<void>): Promise<void> {
  lessonProblems.value = [];
  await act().catch((error) => (lessonProblems.value = problemsOf(error).map(inFormTerms)));
}

async function pictureFor(from: Work, engine: Engine): Promise<Picture> {
  return pictureOf(await engine.ask("mysteryPicture", { order: lessonOrder("lesson", from) }));
}

export function showMysteryPicture(): Promise<void> {
  return reportErrors(async () => {
    mysteryPicture.value = await engineQueue.add(() => pictureFor(currentWork(), liveEngine()));
  });
}

/** A user who replaces every question and then picks a picture is making a new lesson, so the old one is restored. */
export function choosePicture(): Promise<void> {
  return reportErrors(async () => {
    const given = await pickFiles("", false);
    const [{ id }, earlier] = [slot.value, questionsAtOpening];
    const asked = new Set(questions.value.map(([question]) => question));
    await openFiles(given, { isForLesson: true });
    if (slot.value.id === id || earlier.length === 0 || earlier.some(([question]) => asked.has(question))) return;
    const first = await load(id);
    await save(first.slot, { ...first.work, questions: earlier });
    notify(`The new questions go with this picture, and “${first.work.name}” keeps its ${countText(earlier)}.`);
  });
}

export function setLessonSize(lessonSize: string): Promise<void> {
  return reportErrors(() =>
    step("Changing the size", async (current, engine) => {
      const next = { ...current, lessonSize };
      // Throws if the size gives no picture, which rejects the step.
      await pictureFor(next, engine);
      return { work: next };
    }),
  );
}

export function openQuiz(): Promise<void> {
  return reportErrors(async () => {
    const [file] = await readFiles(await pickFiles(TABLES, false));
    if (file) await replaceQuestions(await inOwnEngine(`Opening ${file[0]}`, (engine) => readQuiz(engine, ...file)));
  });
}

export function setLessonOptions(changed: Partial<LessonOptions>): Promise<void> {
  return reportErrors(() =>
    step("Changing the lesson", (current) => ({ work: { ...current, lesson: { ...current.lesson, ...changed } } })),
  );
}

export function openPupils(): Promise<void> {
  return reportErrors(async () => {
    const [[name, bytes] = []] = await readFiles(await pickFiles(TABLES, false));
    if (!name) return;
    const { done } = await inOwnEngine(`Opening ${name}`, (engine) => engine.ask("pupils", { name }, bytes));
    await setLessonOptions({ pupils: done.join("\n") });
  });
}

export function pupilCount({ pupils }: LessonOptions): number {
  return pupils
    .replace(/^names?\n/i, "")
    .split("\n")
    .filter((name) => name.trim()).length;
}

/** With a null id, copies the questions from storage format 1. */
export function copyQuestions(id: string | null): Promise<void> {
  return reportErrors(async () => {
    await replaceQuestions({ rows: id === null ? questionsOfVersion1() : (await workById(id)).questions, notes: [] });
  });
}

/** Parses pasted columns like a quiz file, headers included. If two columns fail to parse, they go in as they are. */
export function pasteTable(top: number, cells: Edit[]): Promise<void> {
  const rows: string[][] = [];
  for (const { row, col, ink } of cells) (rows[row] ??= [])[col] = ink.text;
  const table = Array.from(rows, (row) => Array.from(row ?? [], (text) => text ?? ""));
  const isPair = cells.every(({ col }) => col <= 1);
  const unparsed = (error: unknown): Quiz => {
    if (!isPair) throw error;
    const body = table.slice(/^answers?$/i.test(table[0]?.[1] ?? "") ? 1 : 0);
    return { rows: body.map(([question = "", answer = ""]) => [question, answer]), notes: [] };
  };
  return reportErrors(async () => {
    const reading = engineQueue.add(() => readQuiz(liveEngine(), "What you pasted", tableFile(table), isPair));
    const quiz = await reading.catch(unparsed);
    if (table.length > 1) return replaceQuestions(quiz, top);
    // One row corrects one question.
    quizNotes.value = quiz.notes;
    await reviseQuestions((old) => old.toSpliced(top, 1, ...quiz.rows));
  });
}

/** Pastes one column downwards from the focused field, and leaves the other column alone. */
export function pasteColumn(top: number, col: number, cells: Edit[]): Promise<void> {
  const rest = questions.value.slice(top + cells.length);
  const covered = questions.value.slice(top, top + cells.length).filter((row) => row[col]);
  quizNotes.value = [
    ...(covered.length > 0 ? [`the paste changed ${countText(covered)}; Undo brings those back`] : []),
    ...(rest.length > 0 ? [`below what you pasted, ${countText(rest)} stayed as before`] : []),
  ].map((text) => noteOf(text));
  return setCells(top, col, cells);
}

async function escapeRoom(from: Work): Promise<[Work, NamedDownload]> {
  const [given, files] = withOptions(from, "escape", false);
  const made = await make(lessonOrder("escape", given), given, { files });
  const { questions, lesson } = from;
  const name = lesson.title.trim() || "Escape room";
  return [workOf(`${fileStem(name)}.xlsx`, made.bytes, { name, questions, lesson }), made];
}

async function lessonFile(from: Work, kind: LessonKind, isKey: boolean): Promise<NamedDownload> {
  const isForClass = pupilCount(from.lesson) > 0;
  const name = FILE_STEMS[kind] + (isKey ? "-key.xlsx" : isForClass ? "s.zip" : ".xlsx");
  if (kind === "escape" && !isForClass) {
    const [rooms, { notes }] = await escapeRoom(from);
    return { ...(await make(plainOrder("sealed", rooms), rooms, { name })), notes };
  }
  const [given, files] = withOptions(withFlags(from, { "key-only": isKey ? "yes" : "" }), kind, isForClass);
  return make(lessonOrder(kind, given), given, { files, name });
}

/** The first sheet of what a pupil gets. */
export async function lessonSheet(from: Work, kind: LessonKind, engine: Engine): Promise<SheetPicture | null> {
  const [given, files] = withOptions(from, kind, false);
  await engine.open(new Map([...given.files, ...files]));
  if (kind !== "escape") return (await engine.ask("firstSheet", { order: lessonOrder(kind, given) })).done;
  const rooms = workOf("rooms.xlsx", (await engine.ask("make", { order: lessonOrder(kind, given) })).bytes);
  await engine.open(rooms.files);
  return (await engine.ask("firstSheet", { order: plainOrder("sealed", rooms) })).done;
}

export function downloadLesson(isKey: boolean): Promise<void> {
  const kind = lessonKind.value;
  return reportErrors(async () => {
    const { name, bytes, notes, warnings } = await lessonFile(await settledWork(), kind, isKey);
    download(name, bytes);
    quizNotes.value = [...warnings, ...notes].map((note) => {
      // Row 0 is the header, so a row's index is its question's number.
      const row = kind === "sealed" ? undefined : parseAddress(note.cell ?? "")?.row;
      return row ? { ...note, place: `question ${row}` } : note;
    });
    lessonMade.value = [...new Set([...lessonMade.value, name])];
  });
}

/** Opens the escape room as new work, to play and to draw on. */
export function editEscapeRoom(): Promise<void> {
  return reportErrors(async () => {
    const [rooms] = await escapeRoom(await settledWork());
    isLessonShown.value = !(await openNew(rooms));
  });
}
