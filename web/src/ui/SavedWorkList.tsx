// The list of work that is saved in this browser.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isPersistent } from "../state/browser";
import { slot } from "../state/workspace";
import { saveToFile } from "../state/exporting";
import { restore, deleted, duplicate, deleteWork, workById } from "../state/savedWork";
import { showError } from "../state/notices";
import { openSaved, openLink } from "../state/opening";
import { unsaved, type Label } from "../state/storage";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import { useLabels } from "./useLabels";
import { WorkName } from "./WorkName";

function about({ id, savedAt, questionCount }: Label): string {
  const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const questions = questionCount && `${questionCount} ${questionCount === 1 ? "question" : "questions"}`;
  const when = unsaved.value.has(id) ? "only in this tab" : time;
  return [when, questions, id === slot.value.id && "open now"].filter(Boolean).join(" · ");
}

function Row({ label, onClose }: { label: Label; onClose: () => void }): JSX.Element {
  const { id, title, thumbnail } = label;
  const open = (): void => {
    void openSaved(id, title);
    onClose();
  };
  const reportErrors = (failure: string, act: Promise<void>): void =>
    void act.catch((error) => showError(failure, error));
  return (
    <li>
      <button class="quiet thumbnail" tabIndex={-1} aria-hidden onClick={open}>
        {thumbnail && <img src={thumbnail} alt="" />}
      </button>
      <WorkName id={id} name={title} label={`Name of ${title}`} />
      <span class="faint">{about(label)}</span>
      <div class="actions">
        <button aria-label={`Open ${title}`} onClick={open}>
          Open
        </button>
        <IconButton
          icon="copy"
          label={`Duplicate ${title}`}
          onClick={() => reportErrors("Could not duplicate it", duplicate(id, thumbnail))}
        />
        <IconButton icon="download" label={`Save ${title} to a file`} onClick={() => saveToFile(workById(id))} />
        <IconButton
          icon="bin"
          label={`Delete ${title}`}
          disabled={id === slot.value.id}
          onClick={() =>
            confirm(`Delete “${title}” from this browser?`) && reportErrors("Could not delete it", deleteWork(id))
          }
        />
      </div>
    </li>
  );
}

export function SavedWorkList({ onClose }: { onClose: () => void }): JSX.Element {
  const saved = useLabels();
  const link = useSignal("");
  // A row that is renamed must not jump to the top, from under the pointer.
  const { current: times } = useRef(new Map<string, number>());
  for (const { id, savedAt } of saved ?? []) times.set(id, times.get(id) ?? savedAt);
  const rows = saved?.toSorted((one, other) => (times.get(other.id) ?? 0) - (times.get(one.id) ?? 0));
  const gone = deleted.value.filter((each) => !saved?.some(({ id }) => id === each.slot.id));
  return (
    <Dialog title="Your work" class="kept-dialog" onClose={onClose}>
      {/* The list comes a moment later, and the focus must not fall on the field below it. */}
      <p class="faint" tabIndex={-1} autofocus>
        {isPersistent.value
          ? "This browser keeps all that you open or change, until its data is cleared."
          : "This browser may delete your work when it is short of space, and Safari does after 7 days without a visit."}{" "}
        Save what matters to a file, which opens again whole.
      </p>
      {rows?.length === 0 && <p>Nothing yet. Draw something, and it will be here.</p>}
      <ul class="kept">
        {rows?.map((label) => (
          <Row key={label.id} label={label} onClose={onClose} />
        ))}
      </ul>
      {gone.map((each) => (
        <p>
          “{each.work.name}” is deleted.{" "}
          <button class="link" onClick={() => void restore(each)}>
            Bring it back
          </button>
        </p>
      ))}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void openLink(link.value);
          onClose();
        }}
      >
        <input
          type="text"
          required
          aria-label="A link to a level"
          placeholder="Paste a link to a level"
          onInput={(event) => (link.value = event.currentTarget.value)}
        />
        <button>Open the link</button>
      </form>
    </Dialog>
  );
}
