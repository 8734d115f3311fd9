// What was read and what was guessed, with the other readings to choose from.

import type { JSX } from "preact";
import type { Report } from "../engine/protocol";
import { work } from "../state/workspace";
import { addFiles, openAlternative } from "../state/intake";
import { guessAgain, readWith } from "../state/settings";
import { inputName } from "../state/work";
import { NoteText } from "./Problems";
import { WadLevelChoice } from "./WadLevelChoice";
import { capitalised, labelOf } from "./wording";

const KINDS: Record<string, string> = {
  grid: "a grid map",
  segments: "a map of wall segments",
  life: "a Life board",
  tiles: "a tile world",
  match: "the match game",
  picture: "a picture",
};

function Choices({ report }: { report: Report }): JSX.Element | null {
  const current = work.value;
  if (!current) return null;
  const chosen = report.settings.filter(
    ({ name, group }) => group === "Reading" && name !== "level" && name in current.flags,
  );
  const isFixed = Object.keys(current.reading ?? {}).length > 0;
  return (
    <ul class="choices">
      {report.otherReadings.map(({ what, flags }) => (
        <li>
          <span>{capitalised(what)}.</span>
          <button onClick={() => void readWith(flags)}>
            {Object.entries(flags)
              .map(([name, value]) => `${labelOf(name)}: ${value}`)
              .join(", ")}
          </button>
        </li>
      ))}
      {(chosen.length > 0 || isFixed) && (
        <li>
          <span>
            {chosen.length > 0 &&
              `You chose ${chosen.map(({ name, value }) => `${labelOf(name)}: ${value}`).join(", ")}. `}
            {isFixed && "This reading stays as it is, whatever you draw."}
          </span>
          <button onClick={() => void guessAgain(chosen.map(({ name }) => name))}>Guess again</button>
        </li>
      )}
      {current.rivals.map((input) => (
        <li>
          <span>{input} came with it.</span>
          <button onClick={() => void openAlternative(input)}>Open that</button>
        </li>
      ))}
    </ul>
  );
}

export function ReadPanel({ report }: { report: Report }): JSX.Element {
  const where = [report.sheet && `on ${report.sheet}`, report.range && `in ${report.range}`].filter(Boolean).join(", ");
  return (
    <>
      <p>
        <strong>{work.value && inputName(work.value)}</strong>{" "}
        {report.kind
          ? `is read as ${[KINDS[report.kind] ?? report.kind, where].filter(Boolean).join(" ")}.`
          : "could not be read."}{" "}
        <WadLevelChoice report={report} />
      </p>
      <Choices report={report} />
      {report.evidence && <p class="faint">Why: {report.evidence}.</p>}
      {[...report.warnings, ...report.notes].map((note) => (
        <p class="note">
          <NoteText note={note} />.
        </p>
      ))}
      <dl class="facts">
        {report.facts.map(([name, value]) => (
          <div>
            <dt>{capitalised(name.replaceAll("_", " "))}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>
        <button onClick={() => void addFiles()}>Add files that go with it…</button>
      </p>
    </>
  );
}
