// All that can be taken away from the page.

import type { JSX } from "preact";
import type { Product, Report } from "../engine/protocol";
import { progress } from "../state/desk";
import {
  copyFrame,
  destination,
  isMaking,
  lastMade,
  replaysGame,
  takeAway,
  takeSelfTest,
  takeSource,
  type Destination,
} from "../state/exporting";
import { isMysteryShown } from "../state/quiz";
import { shownPicture } from "../state/reel";
import { Icon, type IconName } from "./Icon";
import { Message } from "./Troubles";

/** A mystery picture has a form of its own. */
type Direct = Exclude<Product, "lesson" | "key">;

const PRODUCTS: Record<Direct, [label: string, about: string]> = {
  game: ["Game workbook", "The whole game, in turns"],
  playable: ["Playable workbook", "Runs with no macros"],
  frame: ["This frame", "One sheet of coloured cells"],
  sequence: ["Sequence", "A sheet for each frame"],
  flipbook: ["Flipbook", "All the frames on one screen"],
  tiles: ["Tiles", "The picture cut up, on TEXTURES"],
  numbers: ["Colour by number", "A grid to print, with its key"],
  gif: ["GIF", "The sequence, moving"],
  png: ["PNG", "This frame, as a picture"],
  rle: ["RLE", "The last generation, for Golly"],
};

interface OfferProps {
  label: string;
  about: string;
  icon?: IconName;
  isPrimary?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

function Offer({ label, about, icon = "download", isPrimary, disabled, onClick }: OfferProps): JSX.Element {
  return (
    <button
      class={isPrimary ? "offer primary" : "offer"}
      disabled={disabled}
      onClick={() => isMaking.value || onClick()}
    >
      <Icon name={icon} />
      <strong>{label}</strong>
      <small>{about}</small>
    </button>
  );
}

function LastMade(): JSX.Element {
  const made = lastMade.value;
  return (
    <div role="status" class="made">
      {made && (
        <p>
          Downloaded <strong>{made.name}</strong>: {made.what}.
        </p>
      )}
      {made?.notes.map((note) => (
        <p>
          <Message text={note} />.
        </p>
      ))}
    </div>
  );
}

function productsOf({ kind }: Report): Direct[] {
  const own: Record<string, Direct[]> = { life: ["rle"], picture: ["numbers", "tiles"] };
  return ["frame", "sequence", "flipbook", "gif", "png", ...(own[kind ?? ""] ?? [])];
}

export function TakePanel({ report }: { report: Report }): JSX.Element {
  const isBroken = report.problems.length > 0;
  const hasCells = report.sheets.length > 0;
  const hasGame = report.kind === "grid" || report.kind === "tiles";
  const offer = (product: Direct): JSX.Element => {
    const [label, about] = PRODUCTS[product];
    return (
      <Offer
        label={label}
        about={about}
        isPrimary={product === (hasGame ? "game" : "playable")}
        disabled={isBroken}
        onClick={() => takeAway(product)}
      />
    );
  };
  const copyShown = (): void => void (shownPicture.value && copyFrame(shownPicture.value));
  return (
    <>
      <LastMade />
      <div class="offers">
        {hasGame && offer("game")}
        {report.kind === "picture" ? (
          <Offer
            label="Mystery picture"
            about="Right answers reveal it"
            icon="mystery"
            isPrimary
            disabled={isBroken}
            onClick={() => (isMysteryShown.value = true)}
          />
        ) : (
          offer("playable")
        )}
        {hasCells && (
          <Offer
            label="Source workbook"
            about="Your cells, to go on editing"
            onClick={() => takeSource(report.isXlsx)}
          />
        )}
        {productsOf(report).map(offer)}
        <Offer
          label="Copy the frame"
          about="To paste into a spreadsheet"
          icon="copy"
          disabled={!report.hasPicture}
          onClick={copyShown}
        />
        <Offer label="Self-test" about="Checks your spreadsheet program" onClick={takeSelfTest} />
      </div>
      <label class="field">
        <span>Put frames in</span>
        <select
          value={destination.value}
          onChange={(event) => (destination.value = event.currentTarget.value as Destination)}
        >
          <option value="new">a new workbook</option>
          {report.isXlsx && <option value="this">a copy of this workbook</option>}
          <option value="another">a copy of another workbook…</option>
        </select>
      </label>
      {progress.value === "playing" && (
        <label>
          <input
            type="checkbox"
            checked={replaysGame.value}
            onChange={(event) => (replaysGame.value = event.currentTarget.checked)}
          />{" "}
          A sequence, flipbook or GIF is the game that I just played
        </label>
      )}
    </>
  );
}
