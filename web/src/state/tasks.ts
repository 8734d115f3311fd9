// Long-running tasks: queues, progress and cancellation.

import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { Cancelled } from "../engine/failures";

/** Anything quicker is over before a progress bar could be read. */
const PROGRESS_DELAY_MS = 400;

/** The tasks that have run for long enough to show a progress bar. */
export const tasks = signal<Task[]>([]);

/** Runs jobs one at a time, in the order that they came. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  private length = 0;

  get isIdle(): boolean {
    return this.length === 0;
  }

  add<T>(job: () => Promise<T>): Promise<T> {
    this.length++;
    const result = this.last.then(job).finally(() => this.length--);
    this.last = result.catch(() => null);
    return result;
  }
}

export class Task {
  readonly isWaiting = signal(true);
  readonly progress = signal<[done: number, total: number] | null>(null);
  private engine?: Engine;
  private isCancelled = false;

  constructor(readonly label: string) {}

  /** Marks the task as running. From now on, cancelling it stops this engine. */
  start(engine: () => Engine): Engine {
    if (this.isCancelled) throw new Cancelled();
    this.isWaiting.value = false;
    this.engine = engine();
    this.engine.onProgress = (...progress) => (this.progress.value = progress);
    return this.engine;
  }

  cancel(): void {
    this.isCancelled = true;
    this.engine?.stop();
    this.end();
  }

  end(): void {
    this.engine = undefined;
    if (tasks.value.includes(this)) tasks.value = tasks.value.filter((task) => task !== this);
  }
}

export async function asTask<T>(label: string, run: (task: Task) => Promise<T>): Promise<T> {
  const task = new Task(label);
  const timer = setTimeout(() => (tasks.value = [...tasks.value, task]), PROGRESS_DELAY_MS);
  try {
    return await run(task);
  } finally {
    clearTimeout(timer);
    task.end();
  }
}

/** Runs a task at once in a temporary engine, so that it affects no other. */
export function inOwnEngine<T>(label: string, run: (engine: Engine) => Promise<T>): Promise<T> {
  return asTask(label, (task) => {
    const engine = task.start(() => new Engine());
    return run(engine).finally(() => engine.stop());
  });
}
