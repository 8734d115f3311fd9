// What version 1 of the page stored, as today's work. The old records stay as they are until the work is changed.

import type { Files } from "../engine/engine";
import type { Flags, QuizRow } from "../engine/protocol";
import { newWork, type Work } from "./work";

export interface WorkOfVersion1 {
  input: string;
  flags: Flags;
  files: Files;
}

/** Version 1 kept every starter that had not been changed under this one id. */
export const UNTOUCHED_STARTER = "untouched";
const QUESTIONS_KEY = "sheetcast questions 1";

/** Version 1 had one list, which went with whatever was open. */
export function questionsOfVersion1(): QuizRow[] {
  try {
    return JSON.parse(localStorage.getItem(QUESTIONS_KEY) ?? "[]") as QuizRow[];
  } catch {
    return [];
  }
}

/** Version 1 stored the tab in view as the setting Level, which kept the levels before it out of the game. */
export function migrated(name: string, { input, flags, files }: WorkOfVersion1): { work: Work; level?: string } {
  const { level, ...others } = flags;
  const isTab = /^(map|editor) ?\d*$/i.test(level ?? "") && /\.(xls[xmb]?|ods)$/i.test(input);
  const work = newWork(input, files, { name, flags: isTab ? others : flags, questions: questionsOfVersion1() });
  return { work, level: isTab ? level : undefined };
}
