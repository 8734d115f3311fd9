// The library's messages, with links to the cells and settings that they mention.

import type { JSX } from "preact";
import type { Mention, Message, Part, Note, ProblemInfo } from "../engine/protocol";
import { parseAddress } from "../sheet/places";
import { report, sheet, work } from "../state/workspace";
import { focusGrid, goTo } from "../state/selection";
import { showError } from "../state/notices";
import { focusSetting, setSetting } from "../state/settings";
import { showSheet } from "../state/viewing";
import { capitalised, wordsFor } from "./wording";

function MentionLink({ mention, onAct }: { mention: Mention; onAct?: () => void }): JSX.Element {
  const label = wordsFor(mention);
  if (mention.kind !== "setting") return <>{label}</>;
  const { name, value } = mention;
  const setting = report.value?.settings.find((each) => each.name === name);
  if (!setting) return <em>{label}</em>;
  const act = (): void => {
    onAct?.();
    if (value) setSetting(name, value).catch((error) => showError("Could not change the setting", error));
    else focusSetting(name);
  };
  return (
    <button class="link" onClick={act}>
      {label}
    </button>
  );
}

export function MessageText({ message, onAct }: { message: Message; onAct?: () => void }): JSX.Element {
  const shown = (part: Part, index: number): string | JSX.Element => {
    if (typeof part !== "string") return <MentionLink mention={part} onAct={onAct} />;
    return index === 0 ? capitalised(part) : part;
  };
  return <>{message.map(shown)}</>;
}

/** What ends a message as a sentence. A question has its own mark. */
export function fullStop(message: Message): string {
  const last = message.at(-1);
  return typeof last === "string" && last.endsWith("?") ? "" : ".";
}

export function NoteText({ note, onAct }: { note: Note; onAct?: () => void }): JSX.Element {
  return <MessageText message={note.place ? [`${note.place}: `, ...note.message] : note.message} onAct={onAct} />;
}

function Where({ problem, isForOpenWork }: { problem: ProblemInfo; isForOpenWork: boolean }): JSX.Element | null {
  const place = parseAddress(problem.cell ?? "");
  const isOwnFile = isForOpenWork || (problem.sheet !== null && problem.file === work.value?.input);
  const words = [isOwnFile ? null : problem.file, problem.sheet, problem.cell].filter(Boolean).join(" · ");
  if (!words) return null;
  if (!isForOpenWork || !place) return <span class="where">{words}</span>;
  const show = async (): Promise<void> => {
    if (problem.sheet && problem.sheet !== sheet.value?.view.name) await showSheet(problem.sheet);
    goTo(place);
    focusGrid();
  };
  return (
    <button class="where link" onClick={() => void show()}>
      {words}
    </button>
  );
}

interface Props {
  problems: ProblemInfo[];
  isForOpenWork?: boolean;
  onAct?: () => void;
}

export function ProblemList({ problems, isForOpenWork = false, onAct }: Props): JSX.Element {
  return (
    <ul class="problem-list">
      {problems.map((problem) => (
        <li>
          <Where problem={problem} isForOpenWork={isForOpenWork} />
          <strong>
            <MessageText message={problem.cause} onAct={onAct} />.
          </strong>{" "}
          {problem.help.length > 0 && (
            <span>
              <MessageText message={problem.help} onAct={onAct} />
              {fullStop(problem.help)}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
