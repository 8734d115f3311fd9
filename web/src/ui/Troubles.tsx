// The library's messages, with links to the cells and settings that they mention.

import type { JSX } from "preact";
import type { Mention, Message, Part, Note, ProblemInfo } from "../engine/protocol";
import { parseAddress } from "../sheet/places";
import { report, sheet } from "../state/workspace";
import { goTo } from "../state/drawing";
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
    // A value that is not one of the setting's choices is only an example, so it is not applied.
    const isChoice = value !== null && setting.choices.includes(value);
    if (isChoice) setSetting(name, value).catch((error) => showError("Could not change the setting", error));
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

export function RemarkText({ remark, onAct }: { remark: Note; onAct?: () => void }): JSX.Element {
  return (
    <MessageText message={remark.place ? [`${remark.place}: `, ...remark.message] : remark.message} onAct={onAct} />
  );
}

function Where({ trouble, isForOpenWork }: { trouble: ProblemInfo; isForOpenWork: boolean }): JSX.Element | null {
  const place = parseAddress(trouble.cell ?? "");
  const words = [isForOpenWork ? null : trouble.file, trouble.sheet, trouble.cell].filter(Boolean).join(" · ");
  if (!words) return null;
  if (!isForOpenWork || !place) return <span class="where">{words}</span>;
  const show = async (): Promise<void> => {
    if (trouble.sheet && trouble.sheet !== sheet.value?.view.name) await showSheet(trouble.sheet);
    goTo(place);
  };
  return (
    <button class="where link" onClick={() => void show()}>
      {words}
    </button>
  );
}

interface Props {
  troubles: ProblemInfo[];
  isForOpenWork?: boolean;
  onAct?: () => void;
}

export function TroubleList({ troubles, isForOpenWork = false, onAct }: Props): JSX.Element {
  return (
    <ul class="troubles">
      {troubles.map((trouble) => (
        <li>
          <Where trouble={trouble} isForOpenWork={isForOpenWork} />
          <strong>
            <MessageText message={trouble.cause} onAct={onAct} />.
          </strong>{" "}
          {trouble.help.length > 0 && (
            <span>
              <MessageText message={trouble.help} onAct={onAct} />.
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
