// The download buttons, in groups, each with its options.

import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Product, Report } from "../engine/protocol";
import { hasOwnQuestions, hasPicture, work } from "../state/workspace";
import { copyFrame, lastMade, saveToFile, downloadProduct, downloadSelfTest, downloadSource } from "../state/exporting";
import { choose, destinations, isChosen, subjectOf, type Destination, type Group } from "../state/orders";
import { showLesson } from "../state/quiz";
import { shownPicture } from "../state/sequence";
import { settledWork } from "../state/steps";
import { Icon, type IconName } from "./Icon";
import { NoteText } from "./Problems";
import { WadLevelChoice } from "./WadLevelChoice";

/** A lesson has a form of its own. */
type Direct = Exclude<Product, "lesson" | "key" | "escape">;

const PRODUCTS: Record<Direct, [label: string, about: string]> = {
  game: ["Game workbook", "The whole game, in turns"],
  sealed: ["Player's edition", "With no maps to look at"],
  playable: ["Playable workbook", "Runs with no macros"],
  frame: ["Frame", "One sheet of coloured cells"],
  sequence: ["Sequence", "A sheet for each frame"],
  flipbook: ["Flipbook", "All the frames on one screen"],
  tiles: ["Tiles", "The picture cut up, on TEXTURES"],
  numbers: ["Colour by number", "A grid to print, with its key"],
  gif: ["GIF", "The sequence, moving"],
  png: ["PNG", "The frame, as a picture"],
  rle: ["RLE", "The last generation, for Golly"],
};

interface DownloadButtonProps {
  label: string;
  about: string;
  icon?: IconName;
  isPrimary?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

function DownloadButton({
  label,
  about,
  icon = "download",
  isPrimary,
  disabled,
  onClick,
}: DownloadButtonProps): JSX.Element {
  return (
    <button class={isPrimary ? "offer primary" : "offer"} disabled={disabled} onClick={() => onClick()}>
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
          <NoteText note={note} />.
        </p>
      ))}
    </div>
  );
}

/** The checkbox that makes a group's downloads use the level, frame or game on screen. */
function ViewChoice({ group }: { group: Group }): JSX.Element | null {
  const label = useComputed(() => subjectOf(group)?.label);
  const isTicked = useComputed(() => isChosen(group));
  if (!label.value) return null;
  return (
    <label class="view-choice">
      <input
        type="checkbox"
        checked={isTicked.value}
        onChange={(event) => choose(group, event.currentTarget.checked)}
      />{" "}
      {label.value}
    </label>
  );
}

function DestinationChoice({ group, label, report }: { group: Group; label: string; report: Report }): JSX.Element {
  const isConverted = !report.isXlsx || work.value?.original;
  const set = (value: string): void =>
    void (destinations.value = { ...destinations.value, [group]: value as Destination });
  return (
    <select
      aria-label={label}
      value={destinations.value[group] ?? "new"}
      onChange={(event) => set(event.currentTarget.value)}
    >
      <option value="new">in a new workbook</option>
      {report.sheets.length > 0 && (
        <option value="this">{isConverted ? "beside the converted cells" : "in a copy of this workbook"}</option>
      )}
      <option value="another">in a copy of another workbook…</option>
    </select>
  );
}

function Section(props: { title: string; choices?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <section class="offer-group" aria-label={props.title}>
      <div class="row">
        <h3>{props.title}</h3>
        {props.choices}
      </div>
      <div class="offers">{props.children}</div>
    </section>
  );
}

export function DownloadPanel({ report }: { report: Report }): JSX.Element {
  const isBroken = report.problems.length > 0;
  const isPicture = report.kind === "picture";
  const hasGame = ["grid", "segments", "tiles"].includes(report.kind ?? "");
  const isSealable = hasGame && report.kind !== "segments";
  const isFrameChosen = useComputed(() => isChosen("frame"));
  const productButton = (product: Direct): JSX.Element => {
    const [label, about] = PRODUCTS[product];
    const isPrimary = product === (!hasGame ? "playable" : hasOwnQuestions.value && isSealable ? "sealed" : "game");
    return (
      <DownloadButton {...{ label, about, isPrimary }} disabled={isBroken} onClick={() => downloadProduct(product)} />
    );
  };
  const choices = (group: Group, label: string): JSX.Element => (
    <>
      <DestinationChoice {...{ group, label, report }} />
      <ViewChoice group={group} />
    </>
  );
  const copyShown = (): void => void (shownPicture.value && copyFrame(shownPicture.value));
  return (
    <>
      {report.warnings.map((warning) => (
        <p class="note">
          <NoteText note={warning} />.
        </p>
      ))}
      <Section
        title={isPicture ? "A lesson" : "To play"}
        choices={
          <>
            <WadLevelChoice report={report} />
            <ViewChoice group="workbooks" />
          </>
        }
      >
        {hasGame && productButton("game")}
        {isSealable && productButton("sealed")}
        {hasOwnQuestions.value && (
          <DownloadButton
            label="For a class"
            about="A game for each pupil, and a key"
            icon="mystery"
            disabled={isBroken}
            onClick={() => showLesson("sealed")}
          />
        )}
        {isPicture ? (
          <DownloadButton
            label="Mystery picture"
            about="Right answers reveal it"
            icon="mystery"
            isPrimary
            disabled={isBroken}
            onClick={() => showLesson("lesson")}
          />
        ) : (
          productButton("playable")
        )}
      </Section>
      <Section title="To keep">
        {report.sheets.length > 0 && (
          <DownloadButton label="Source workbook" about="Your cells, to go on editing" onClick={downloadSource} />
        )}
        <DownloadButton
          label="Work file"
          about="All of it, to open here again"
          onClick={() => saveToFile(settledWork())}
        />
      </Section>
      <Section
        title={isFrameChosen.value ? "One frame" : "The first frame"}
        choices={choices("frame", "Put the frame in")}
      >
        {productButton("frame")}
        {productButton("png")}
        {isPicture && productButton("numbers")}
        {isPicture && productButton("tiles")}
      </Section>
      <Section title="Many frames" choices={choices("frames", "Put frames in")}>
        {productButton("sequence")}
        {productButton("flipbook")}
        {productButton("gif")}
        {report.kind === "life" && productButton("rle")}
      </Section>
      <Section title="More">
        <DownloadButton
          label="Copy what is in view"
          about="As cells, for a spreadsheet"
          icon="copy"
          disabled={!hasPicture.value}
          onClick={copyShown}
        />
        <DownloadButton label="Self-test" about="Checks your spreadsheet program" onClick={downloadSelfTest} />
      </Section>
      <LastMade />
    </>
  );
}
