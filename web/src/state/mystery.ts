// Making a mystery picture of the open work and its questions.

import { effect, signal } from "@preact/signals";
import { noteOf } from "../engine/messages";
import type { Engine } from "../engine/engine";
import { problemsOf } from "../engine/failures";
import type { Order, Picture, Product, Quiz, QuizRow, ProblemInfo } from "../engine/protocol";
import { parseAddress } from "../sheet/places";
import type { Edit } from "../sheet/sheet";
import { liveEngine, currentWork, pictureOf, slot, engineQueue, work } from "./workspace";
import { make } from "./exporting";
import { download, pickFiles, readFiles } from "./files";
import { openFiles } from "./intake";
import { workById } from "./savedWork";
import { questionsOfVersion1 } from "./migration";
import { notify } from "./notices";
import { plainOrder } from "./orders";
import {
  countText,
  isMysteryShown,
  questions,
  quizNotes,
  readQuiz,
  replaceQuestions,
  reviseQuestions,
  setCells,
  tableFile,
} from "./quiz";
import { settledWork, step } from "./steps";
import { load, save } from "./storage";
import { inOwnEngine } from "./tasks";
import { withFlags, type Work } from "./work";

/** No file of the user's can have this name. */
const QUIZ_NAME = "<the questions>";
const HEADER: QuizRow = ["Question", "Answer"];

export const mysteryPicture = signal<Picture | null>(null);
export const mysteryProblems = signal<ProblemInfo[]>([]);
export const mysteryMade = signal<string[]>([]);

effect(() => {
  void slot.value;
  mysteryPicture.value = null;
});

effect(() => {
  void work.value;
  mysteryMade.value = [];
});

/** The questions that the work had when the form was opened on it. */
let questionsAtOpening: QuizRow[] = [];

effect(() => {
  void [slot.value, isMysteryShown.value];
  questionsAtOpening = work.peek()?.questions ?? [];
});

/** A lesson uses `lessonSize`, because the work's `size` flag is meant for its frames. */
function lessonOrder(product: Product, from: Work): Order {
  return plainOrder(product, withFlags(from, { size: from.lessonSize }));
}

/** Converts an error's cell in the generated quiz file to a question number. Question 1 is on row 2. */
function inFormTerms(problem: ProblemInfo): ProblemInfo {
  if (problem.file !== QUIZ_NAME) return problem;
  const row = Number(problem.cell?.slice(1));
  return { ...problem, file: row ? `Question ${row - 1}` : null, cell: null };
}

async function reportErrors(act: () => Promise<void>): Promise<void> {
  mysteryProblems.value = [];
  await act().catch((error) => (mysteryProblems.value = problemsOf(error).map(inFormTerms)));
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
    const [file] = await readFiles(await pickFiles(".xlsx,.xlsm,.xlsb,.xls,.ods,.csv,.tsv,.txt", false));
    if (file) await replaceQuestions(await inOwnEngine(`Opening ${file[0]}`, (engine) => readQuiz(engine, ...file)));
  });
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

export function downloadMystery(product: Extract<Product, "lesson" | "key">): Promise<void> {
  return reportErrors(async () => {
    const from = await settledWork();
    const files = new Map([[QUIZ_NAME, tableFile([HEADER, ...from.questions])]]);
    const order = lessonOrder(product, withFlags(from, { questions: QUIZ_NAME }));
    const { name, bytes, notes } = await make(order, from, { files });
    download(name, bytes);
    quizNotes.value = notes.map((note) => {
      // Row 0 is the header, so a row's index is its question's number.
      const row = parseAddress(note.cell ?? "")?.row;
      return row ? { ...note, place: `question ${row}` } : note;
    });
    mysteryMade.value = [...new Set([...mysteryMade.value, name])];
  });
}
