// The questions for a mystery picture. They belong to no one picture, and are kept in the browser.

import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Bytes, QuizRow } from "../engine/protocol";
import type { Edit } from "../sheet/sheet";

/** A later release must still read what is under this key. */
const STORAGE_KEY = "sheetcast questions 1";
const HEADER: QuizRow = ["Question", "Answer"];

export const isMysteryShown = signal(false);
export const quizRows = signal<QuizRow[]>(storedRows());
/** What the library had to say of the last table that was opened. */
export const quizNotes = signal<string[]>([]);

function storedRows(): QuizRow[] {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]") as QuizRow[];
  } catch {
    return [];
  }
}

export function setRows(rows: QuizRow[]): void {
  quizRows.value = rows.slice(0, rows.findLastIndex((row) => row.join("") !== "") + 1);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(quizRows.value));
  } catch {
    // The header says so already, if this browser keeps nothing.
  }
}

/** Puts cells in the table, from a row and a column. */
export function setCells(top: number, left: number, cells: Edit[]): void {
  const rows = quizRows.value.map((row): QuizRow => [...row]);
  for (const { row, col, ink } of cells) {
    while (rows.length <= top + row) rows.push(["", ""]);
    rows[top + row]?.splice(left + col, 1, ink.text);
  }
  setRows(rows);
}

export async function takeQuiz(engine: Engine, name: string, bytes?: Bytes): Promise<void> {
  const { rows, notes } = (await engine.ask("quiz", { name }, bytes)).done;
  setRows(rows);
  quizNotes.value = notes;
}

/** The table as a file that the library reads. Question 1 is on its row 2. */
export function quizFile(): Bytes {
  const line = (row: QuizRow): string => row.map((text) => `"${text.replaceAll('"', '""')}"`).join("\t");
  return new TextEncoder().encode([HEADER, ...quizRows.value].map(line).join("\n"));
}
