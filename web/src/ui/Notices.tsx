// Toasts, and the progress of long tasks.

import type { JSX } from "preact";
import { dismiss, notices } from "../state/notices";
import { tasks, type Task } from "../state/tasks";
import { IconButton } from "./Icon";

function Progress({ task }: { task: Task }): JSX.Element {
  const [done = 0, total = 0] = task.progress.value ?? [];
  const bar =
    total > 0 ? <progress aria-label={task.label} value={done} max={total} /> : <progress aria-label={task.label} />;
  return (
    <div class="notice task">
      <span>{task.label}…</span>
      {task.isWaiting.value ? <span class="faint">waiting its turn</span> : bar}
      <button onClick={() => task.cancel()}>Cancel</button>
    </div>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notices.value.map((text) => (
        <div class="notice" key={text}>
          <span>{text}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
      {tasks.value.map((task) => (
        <Progress key={task} task={task} />
      ))}
    </div>
  );
}
