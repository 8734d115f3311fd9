// Making a mystery picture of the open work and the questions.

import { signal } from "@preact/signals";
import { troublesOf } from "../engine/failures";
import type { Flags, Picture, Product, Trouble } from "../engine/protocol";
import type { Edit } from "../sheet/sheet";
import { inTurn, liveEngine, pictureOf } from "./desk";
import { make, orderFor, withOrderFlags } from "./exporting";
import { download, pickFiles, readFiles } from "./files";
import { quizFile, quizNotes, setCells, takeQuiz } from "./quiz";

/** No file of the user's can have this name. */
const QUIZ_NAME = "<the questions>";

/** As typed; empty for the usual width. */
export const cellsAcross = signal("");
export const mysteryPicture = signal<Picture | null>(null);
export const mysteryTroubles = signal<Trouble[]>([]);
export const mysteryMade = signal<string | null>(null);

/** The work's own size is meant for its frames. */
function flags(): Flags {
  return { size: cellsAcross.value };
}

/** A cell of the questions' file, in the terms of the form. */
function inFormTerms(trouble: Trouble): Trouble {
  if (trouble.file !== QUIZ_NAME) return trouble;
  const row = Number(trouble.cell?.slice(1));
  return { ...trouble, file: row ? `Question ${row - 1}` : null, cell: null };
}

async function reporting(step: () => Promise<void>): Promise<void> {
  mysteryTroubles.value = [];
  mysteryMade.value = null;
  await step().catch((error) => (mysteryTroubles.value = troublesOf(error).map(inFormTerms)));
}

export function showMysteryPicture(): Promise<void> {
  return reporting(async () => {
    const order = withOrderFlags((await orderFor("lesson"))[0], flags());
    mysteryPicture.value = pictureOf(await inTurn(() => liveEngine().ask("mysteryPicture", { order })));
  });
}

export function openQuiz(): Promise<void> {
  return reporting(async () => {
    const [file] = await readFiles(await pickFiles(".xlsx,.xlsm,.xlsb,.xls,.ods,.csv,.tsv,.txt", false));
    if (file) await takeQuiz(liveEngine(), ...file);
  });
}

/** Several columns are read as a file's would be, headers and all. Two that have a fault are put in to be mended. */
export function pasteTable(top: number, text: string, cells: Edit[]): Promise<void> {
  const isPair = cells.every(({ col }) => col <= 1);
  return reporting(async () => {
    try {
      const bytes = new TextEncoder().encode(`sep=\t\n${text}`);
      const { rows, notes } = (await liveEngine().ask("quiz", { name: "What you pasted" }, bytes)).done;
      setCells(
        top,
        0,
        rows.flatMap((texts, row) => texts.map((text, col) => ({ row, col, ink: { text, fill: null } }))),
      );
      quizNotes.value = isPair ? [] : notes;
    } catch (error) {
      if (!isPair) throw error;
      setCells(top, 0, cells);
    }
  });
}

export function takeMystery(product: Extract<Product, "lesson" | "key">): Promise<void> {
  return reporting(async () => {
    const files = new Map([[QUIZ_NAME, quizFile()]]);
    const { name, bytes, notes } = await make(product, undefined, { ...flags(), questions: QUIZ_NAME }, files);
    download(name, bytes);
    quizNotes.value = notes.map((note) => note.replace(/^[AB](\d+):/, (_, row) => `question ${Number(row) - 1}:`));
    mysteryMade.value = name;
  });
}
