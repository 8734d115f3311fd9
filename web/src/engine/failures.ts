// The errors that a request can fail with.

import type { Message, ProblemInfo } from "./protocol";

function problem(cause: string, help: Message): ProblemInfo {
  return { file: null, sheet: null, cell: null, cause: [cause], help, isRefusal: false };
}

export class Failure extends Error {
  constructor(readonly problems: ProblemInfo[]) {
    super(JSON.stringify(problems[0]?.cause));
  }

  static of(cause: string, ...help: Message): Failure {
    return new Failure([problem(cause, help)]);
  }
}

/** The user cancelled, so no error is shown. */
export class Cancelled extends Error {}

export function problemsOf(error: unknown): ProblemInfo[] {
  if (error instanceof Cancelled) return [];
  if (error instanceof Failure) return error.problems;
  return [problem(error instanceof Error ? error.message : String(error), ["your work is as it was"])];
}
