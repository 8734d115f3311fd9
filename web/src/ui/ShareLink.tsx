// A link that carries the level.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Requests } from "../engine/protocol";
import { copy } from "../sheet/clipboard";
import { load, work } from "../state/workspace";
import { showError } from "../state/notices";
import { settledWork } from "../state/steps";
import { inOwnEngine } from "../state/tasks";
import type { Work } from "../state/work";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import { CellListing } from "./Listing";
import { labelOf } from "./wording";

type Link = Requests["link"][1] & { from: Work };

async function makeLink(): Promise<Link> {
  const from = await settledWork();
  return inOwnEngine("Making a link", async (engine) => {
    await load(engine, from);
    return { ...(await engine.ask("link", { title: from.name })).done, from };
  });
}

function LinkDialog({ link, listing, settings, from, onClose }: Link & { onClose: () => void }): JSX.Element {
  const address = new URL(`#${link}`, location.href).href;
  // An IWAD's art is among the cells that are sent.
  const unsent = Object.keys(from.flags).filter((name) => !settings.includes(name) && name !== "iwad");
  const named = (names: string[]): string[] => names.map((name) => `the setting ${labelOf(name)}`);
  const unsentOfLesson = [
    ...(from.questions.length > 0 && !listing.hasAnswers ? ["your questions"] : []),
    ...(from.lesson.pupils ? ["your pupils' names"] : []),
  ];
  const isCopied = useSignal(false);
  const copyLink = (): void => {
    isCopied.value = copy((clipboard) => clipboard.setData("text/plain", address));
  };
  return (
    <Dialog title="A link to this work" onClose={onClose}>
      <p class="faint">
        The cells are in the link itself, and are sent to no server.
        {location.protocol === "file:" &&
          " This page is a file on your machine, so others paste the link under Your work, in their own copy of it."}
      </p>
      {listing.hasAnswers && (
        <p class="note">Whoever opens this link can read the answers. Give pupils the Player's edition instead.</p>
      )}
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
      <CellListing
        listing={listing}
        alsoIn={[`the name “${from.name}”`, ...named(settings)]}
        alsoOut={[...named(unsent), ...unsentOfLesson]}
      />
    </Dialog>
  );
}

export function ShareLink(): JSX.Element {
  const link = useSignal<Link | null>(null);
  const share = (): Promise<unknown> =>
    makeLink().then(
      (made) => (link.value = made),
      (error) => showError("Could not make a link", error),
    );
  return (
    <>
      <IconButton icon="link" label="Share" showsLabel disabled={!work.value} onClick={share} />
      {link.value && <LinkDialog {...link.value} onClose={() => (link.value = null)} />}
    </>
  );
}
