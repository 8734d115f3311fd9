// Passing notices, the progress of long work, and the dialog for a failure.

import type { JSX } from "preact";
import { complaint, dismiss, notice, task, type Complaint, type Task } from "../state/notices";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import { TroubleList } from "./Troubles";

function Progress({ label, progress, cancel }: Task): JSX.Element {
  return (
    <div class="notice">
      <span>{label}…</span>
      {progress && progress[1] > 0 ? (
        <progress aria-label={label} value={progress[0]} max={progress[1]} />
      ) : (
        <progress aria-label={label} />
      )}
      <button onClick={cancel}>Cancel</button>
    </div>
  );
}

function FailureDialog({ title, troubles, actions }: Complaint): JSX.Element {
  const close = (): void => void (complaint.value = null);
  return (
    <Dialog title={title} onClose={close}>
      <TroubleList troubles={troubles} onAct={close} />
      <div class="row end">
        <button class="primary" autofocus onClick={close}>
          OK
        </button>
        {actions.map(({ label, act }) => (
          <button
            onClick={() => {
              close();
              act();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function Notices(): JSX.Element {
  const text = notice.value;
  return (
    <>
      <div class="notices" role="status">
        {text && (
          <div class="notice">
            <span>{text}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => dismiss(text)} />
          </div>
        )}
        {task.value && <Progress {...task.value} />}
      </div>
      {complaint.value && <FailureDialog {...complaint.value} />}
    </>
  );
}
