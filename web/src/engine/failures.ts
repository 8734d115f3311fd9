// The ways in which a request ends without an answer.

import type { Trouble } from "./protocol";

export class Failure extends Error {
  constructor(readonly troubles: Trouble[]) {
    super(troubles[0]?.cause);
  }

  static of(cause: string, help: string): Failure {
    return new Failure([{ cause, help }]);
  }
}

/** The user asked to stop, so there is nothing to tell them. */
export class Cancelled extends Error {}

export function troublesOf(error: unknown): Trouble[] {
  if (error instanceof Cancelled) return [];
  if (error instanceof Failure) return error.troubles;
  return [{ cause: error instanceof Error ? error.message : String(error), help: "your work is as it was" }];
}
