// Reads work in storage format 1. The old records are not rewritten until the work is changed.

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

/** Version 1 stored one list of questions, shared by all work. */
export function questionsOfVersion1(): QuizRow[] {
  try {
    return JSON.parse(localStorage.getItem(QUESTIONS_KEY) ?? "[]") as QuizRow[];
  } catch {
    return [];
  }
}

/** Version 1 stored the selected tab as the Level setting. Left as a setting, it would skip the earlier levels. */
export function migrated(name: string, { input, flags, files }: WorkOfVersion1): { work: Work; level?: string } {
  const { level, ...others } = flags;
  const isTab = /^(map|editor) ?\d*$/i.test(level ?? "") && /\.(xls[xmb]?|ods)$/i.test(input);
  const work = newWork(input, files, { name, flags: isTab ? others : flags, questions: questionsOfVersion1() });
  return { work, level: isTab ? level : undefined };
}
