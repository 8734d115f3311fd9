// The dialog for errors, and for confirmations before a download.

import type { JSX } from "preact";
import { prompts } from "../state/notices";
import { Dialog } from "./Dialog";
import { CellListing } from "./Listing";
import { NoteText, ProblemList } from "./Problems";

export function Prompts(): JSX.Element | null {
  const [first] = prompts.value;
  if (!first) return null;
  const { title, problems, warnings, listing, actions } = first;
  const close = (): void => void (prompts.value = prompts.value.filter((each) => each !== first));
  return (
    <Dialog key={first} title={title} onClose={close}>
      {problems && <ProblemList problems={problems} onAct={close} />}
      {warnings?.map((warning) => (
        <p class="note">
          <NoteText note={warning} onAct={close} />.
        </p>
      ))}
      {listing && <CellListing listing={listing} />}
      <div class="row end">
        {actions.map(({ label, act }, index) => (
          <button
            class={index === 0 ? "primary" : ""}
            autofocus={index === 0}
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
