// A link that carries the level.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { copy } from "../sheet/clipboard";
import { attempt, work } from "../state/desk";
import { titleOf } from "../state/work";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";

function LinkDialog({ address, onClose }: { address: string; onClose: () => void }): JSX.Element {
  const isCopied = useSignal(false);
  const copyLink = (): void => {
    isCopied.value = copy((clipboard) => clipboard.setData("text/plain", address));
  };
  return (
    <Dialog title="A link to this level" onClose={onClose}>
      <p class="faint">
        The level is in the link itself, and is sent to no server.
        {location.protocol === "file:" &&
          " This page is a file on your machine, so others paste the link under Your work, in their own copy of it."}
      </p>
      <div class="row">
        <input
          type="text"
          readOnly
          aria-label="The link"
          value={address}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button class="primary" autofocus onClick={copyLink}>
          {isCopied.value ? "Copied" : "Copy"}
        </button>
      </div>
    </Dialog>
  );
}

export function ShareLink(): JSX.Element {
  const address = useSignal<string | null>(null);
  const share = (): Promise<void> =>
    attempt("Making a link", async (work, engine) => {
      const { done } = await engine.ask("link", { title: titleOf(work) });
      address.value = new URL(`#${done}`, location.href).href;
    });
  return (
    <>
      <IconButton icon="link" label="Share" isWorded disabled={!work.value} onClick={share} />
      {address.value && <LinkDialog address={address.value} onClose={() => (address.value = null)} />}
    </>
  );
}
