// The download buttons, in groups, each with its options.

import { signal, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Product, Report } from "../engine/protocol";
import { hasOwnQuestions, hasPicture, isGame, work } from "../state/workspace";
import { copyFrame, lastMade, saveToFile, downloadProduct, downloadSelfTest, downloadSource } from "../state/exporting";
import { choose, destinations, isChosen, subjectOf, type Destination, type Group } from "../state/orders";
import { showLesson, type LessonKind } from "../state/quiz";
import { shownPicture } from "../state/sequence";
import { settledWork } from "../state/steps";
import { Icon } from "./Icon";
import { NoteText } from "./Problems";
import { WadLevelChoice } from "./WadLevelChoice";

/** A lesson has a form of its own. */
type Direct = Exclude<Product, "lesson" | "key" | "escape">;

const PRODUCTS: Record<Direct, [label: string, about: string]> = {
  game: ["Game workbook", "The whole game, in turns"],
  sealed: ["Player's edition", "With no maps to look at"],
  playable: ["Playable workbook", "Runs with no macros. Of a game, it is only a walk"],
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
  isPrimary?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

/** What the button under the pointer, or with the focus, gives. */
const pointedAt = signal<string | null>(null);

function DownloadButton({ label, about, isPrimary, disabled, onClick }: DownloadButtonProps): JSX.Element {
  const [point, leave] = [`${label}: ${about[0]?.toLowerCase()}${about.slice(1)}.`, null].map(
    (text) => () => (pointedAt.value = text),
  );
  return (
    <button
      class={isPrimary ? "offer primary" : "offer"}
      disabled={disabled}
      onClick={() => onClick()}
      onPointerEnter={point}
      onFocus={point}
      onPointerLeave={leave}
      onBlur={leave}
    >
      {isPrimary && <Icon name="download" />}
      {label} <small class="unseen">{about}</small>
    </button>
  );
}

/** The download that most people want of anything but a picture. */
export function likelyProduct({ kind }: Report): Direct {
  if (!isGame.value) return "playable";
  return hasOwnQuestions.value && kind !== "segments" ? "sealed" : "game";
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
      <h3>{props.title}</h3>
      <div class="offers">
        {props.children}
        {props.choices}
      </div>
    </section>
  );
}

export function DownloadPanel({ report }: { report: Report }): JSX.Element {
  const isBroken = report.problems.length > 0;
  const isPicture = report.kind === "picture";
  const isFrameChosen = useComputed(() => isChosen("frame"));
  const likely = likelyProduct(report);
  const productButton = (product: Direct): JSX.Element => {
    const [label, about] = PRODUCTS[product];
    const isPrimary = product === likely;
    return (
      <DownloadButton {...{ label, about, isPrimary }} disabled={isBroken} onClick={() => downloadProduct(product)} />
    );
  };
  const lessonButton = (kind: LessonKind, label: string, about: string): JSX.Element => (
    <DownloadButton
      {...{ label, about }}
      isPrimary={kind === "lesson"}
      disabled={isBroken}
      onClick={() => showLesson(kind)}
    />
  );
  const choices = (group: Group, label: string): JSX.Element => (
    <>
      <DestinationChoice {...{ group, label, report }} />
      <ViewChoice group={group} />
    </>
  );
  const copyShown = (): void => void (shownPicture.value && copyFrame(shownPicture.value));
  const games: Direct[] = isGame.value ? ["game", "sealed", "playable"] : [];
  const others = games.filter((product) => product !== likely && (product !== "sealed" || report.kind !== "segments"));
  return (
    <div class="downloads">
      {isPicture ? (
        <Section title="A lesson">
          {lessonButton("lesson", "Mystery picture", "Right answers reveal it")}
          {productButton("numbers")}
        </Section>
      ) : (
        <Section
          title="To play"
          choices={
            <>
              <WadLevelChoice report={report} />
              <ViewChoice group="workbooks" />
              {games.includes("sealed") && (
                <small class="faint">Player's: maps hidden. Playable: only a walk. Source: to edit again.</small>
              )}
            </>
          }
        >
          {[likely, ...others].map(productButton)}
          {hasOwnQuestions.value && lessonButton("sealed", "For a class", "A game for each pupil, and a key")}
        </Section>
      )}
      <Section title="To keep">
        {report.sheets.length > 0 && (
          <DownloadButton label="Source workbook" about="Your cells, to go on editing" onClick={downloadSource} />
        )}
        <DownloadButton
          label="Work file"
          about="All of it, to open here again"
          onClick={() => saveToFile(settledWork())}
        />
        <DownloadButton label="Self-test" about="Checks your spreadsheet program" onClick={downloadSelfTest} />
      </Section>
      <Section title={isFrameChosen.value ? "One frame" : "First frame"} choices={choices("frame", "Put the frame in")}>
        {productButton("frame")}
        {productButton("png")}
        {isPicture && productButton("tiles")}
        <DownloadButton
          label="Copy"
          about="what is in view, as cells for a spreadsheet"
          disabled={!hasPicture.value}
          onClick={copyShown}
        />
      </Section>
      <Section title="Many frames" choices={choices("frames", "Put frames in")}>
        {productButton("sequence")}
        {productButton("flipbook")}
        {productButton("gif")}
        {report.kind === "life" && productButton("rle")}
      </Section>
      <p class="faint about-download" aria-hidden>
        {pointedAt}
      </p>
      {!isGame.value &&
        report.warnings.map((warning) => (
          <p class="note">
            <NoteText note={warning} />.
          </p>
        ))}
      <LastMade />
    </div>
  );
}
