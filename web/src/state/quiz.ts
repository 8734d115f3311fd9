// The open work's questions, for a lesson.

import { computed, effect, signal } from "@preact/signals";
import { noteOf } from "../engine/messages";
import type { Engine } from "../engine/engine";
import type { Bytes, Product, Quiz, QuizRow, Note } from "../engine/protocol";
import type { Edit } from "../sheet/sheet";
import { slot, work } from "./workspace";
import { tryStep } from "./steps";

type Revision = (rows: QuizRow[]) => QuizRow[];

/** A mystery picture, a colour-by-number, an escape room, or the open game with its own questions. */
export type LessonKind = Extract<Product, "lesson" | "numbers" | "escape" | "sealed">;

export const isLessonShown = signal(false);
export const lessonKind = signal<LessonKind>("lesson");
/** The library's notes on the last table that was opened or pasted. */
export const quizNotes = signal<Note[]>([]);
/** Queued changes, applied optimistically so that typing shows at once. */
const pendingRevisions = signal<Revision[]>([]);

export const questions = computed(() =>
  pendingRevisions.value.reduce((rows, revise) => revise(rows), work.value?.questions ?? []),
);

effect(() => {
  void slot.value;
  quizNotes.value = [];
  if (lessonKind.peek() === "sealed") lessonKind.value = "lesson";
});

export function countText(rows: QuizRow[]): string {
  const count = rows.filter((row) => row.join("") !== "").length;
  return `${count} ${count === 1 ? "question" : "questions"}`;
}

export async function reviseQuestions(change: Revision, gesture?: object): Promise<void> {
  const revise: Revision = (old) => {
    const rows = change(old);
    return rows.slice(0, rows.findLastIndex((row) => row.join("") !== "") + 1);
  };
  const end = (): void => void (pendingRevisions.value = pendingRevisions.value.filter((each) => each !== revise));
  pendingRevisions.value = [...pendingRevisions.value, revise];
  await tryStep("Changing the questions", (current) => ({
    work: { ...current, questions: revise(current.questions) },
    gesture,
    onShown: end,
  }));
  end();
}

/** Writes cells into the table, offset by `top` and `left`. */
export function setCells(top: number, left: number, cells: Edit[], gesture?: object): Promise<void> {
  return reviseQuestions((old) => {
    const rows = old.map((row): QuizRow => [...row]);
    for (const { row, col, ink } of cells) {
      while (rows.length <= top + row) rows.push(["", ""]);
      rows[top + row]?.splice(left + col, 1, ink.text);
    }
    return rows;
  }, gesture);
}

/** Replaces all the questions from row `top` on, so that no old one is left unnoticed below. */
export function replaceQuestions({ rows, notes }: Quiz, top = 0): Promise<void> {
  const old = questions.value.slice(top);
  const replaced = `${countText(rows)} took the place of ${countText(old)}; Undo brings those back`;
  quizNotes.value = old.length > 0 ? [noteOf(replaced), ...notes] : notes;
  return reviseQuestions((current) => [...current.slice(0, top), ...rows]);
}

export async function readQuiz(engine: Engine, name: string, bytes?: Bytes, isPair = false): Promise<Quiz> {
  return (await engine.ask("quiz", { name, isPair }, bytes)).done;
}

/** Encodes rows of any length as a TSV file, with every field quoted so that it is read verbatim. */
export function tableFile(rows: string[][]): Bytes {
  const line = (row: string[]): string => row.map((text) => `"${text.replaceAll('"', '""')}"`).join("\t");
  return new TextEncoder().encode(["sep=\t", ...rows.map(line)].join("\n"));
}

export function showLesson(kind: LessonKind): void {
  lessonKind.value = kind;
  isLessonShown.value = true;
}
