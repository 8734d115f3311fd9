// The errors that a request can fail with.

import type { Message, ProblemInfo } from "./protocol";

function trouble(cause: string, help: Message): ProblemInfo {
  return { file: null, sheet: null, cell: null, cause: [cause], help, isRefusal: false };
}

export class Failure extends Error {
  constructor(readonly troubles: ProblemInfo[]) {
    super(JSON.stringify(troubles[0]?.cause));
  }

  static of(cause: string, ...help: Message): Failure {
    return new Failure([trouble(cause, help)]);
  }
}

/** The user cancelled, so no error is shown. */
export class Cancelled extends Error {}

export function troublesOf(error: unknown): ProblemInfo[] {
  if (error instanceof Cancelled) return [];
  if (error instanceof Failure) return error.troubles;
  return [trouble(error instanceof Error ? error.message : String(error), ["your work is as it was"])];
}
