// The errors that a request can fail with.

import type { Message, Trouble } from "./protocol";

function trouble(cause: string, help: Message): Trouble {
  return { file: null, sheet: null, cell: null, cause: [cause], help, isRefusal: false };
}

export class Failure extends Error {
  constructor(readonly troubles: Trouble[]) {
    super(JSON.stringify(troubles[0]?.cause));
  }

  static of(cause: string, ...help: Message): Failure {
    return new Failure([trouble(cause, help)]);
  }
}

/** The user cancelled, so no error is shown. */
export class Cancelled extends Error {}

export function troublesOf(error: unknown): Trouble[] {
  if (error instanceof Cancelled) return [];
  if (error instanceof Failure) return error.troubles;
  return [trouble(error instanceof Error ? error.message : String(error), ["your work is as it was"])];
}
