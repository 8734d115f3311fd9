// The list of work that this browser keeps.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { slot } from "../state/desk";
import { complain } from "../state/notices";
import { openKept, openLink } from "../state/opening";
import { labels, remove, UNTOUCHED, type Label } from "../state/storage";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";

export function KeptWork({ onClose }: { onClose: () => void }): JSX.Element {
  const kept = useSignal<Label[] | null>(null);
  const link = useSignal("");
  const list = async (): Promise<void> => {
    kept.value = (await labels().catch(() => [])).filter((label) => label.id !== UNTOUCHED);
  };
  useEffect(() => void list(), []);

  const open = (opening: Promise<unknown>): void => {
    void opening;
    onClose();
  };
  const erase = ({ id, title }: Label): void => {
    if (!confirm(`Delete “${title}” from this browser for good?`)) return;
    remove(id).then(list, (error) => complain("Could not delete it", error));
  };
  return (
    <Dialog title="Your work" onClose={onClose}>
      <p class="faint">All that you open or change is kept in this browser, until its data is cleared.</p>
      {kept.value?.length === 0 && <p>Nothing yet. Draw something, and it will be here.</p>}
      <ul class="kept">
        {kept.value?.map((label) => (
          <li key={label.id}>
            <button class="quiet" onClick={() => (label.id === slot.value.id ? onClose() : open(openKept(label)))}>
              {label.thumbnail ? <img src={label.thumbnail} alt="" /> : <span />}
              <strong>{label.title}</strong>
              <span class="faint">
                {label.id === slot.value.id
                  ? "open now"
                  : new Date(label.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" })}
              </span>
            </button>
            <IconButton
              icon="bin"
              label={`Delete ${label.title}`}
              disabled={label.id === slot.value.id}
              onClick={() => erase(label)}
            />
          </li>
        ))}
      </ul>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          open(openLink(link.value));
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
