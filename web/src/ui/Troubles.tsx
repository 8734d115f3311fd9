// The library's messages. A cell's name leads to the cell, and a setting's to the setting.

import type { JSX } from "preact";
import type { Trouble } from "../engine/protocol";
import { placeNamed } from "../sheet/places";
import { report, sheet } from "../state/desk";
import { goTo } from "../state/drawing";
import { complain } from "../state/notices";
import { seekSetting, setSetting } from "../state/settings";
import { showSheet } from "../state/viewing";
import { capitalised, labelOf, mentionsIn, type Mention } from "./wording";

function SettingLink({ name, value, onAct }: Mention & { onAct?: () => void }): JSX.Element {
  const label = value ? `${labelOf(name)}: ${value}` : labelOf(name);
  if (!report.value?.settings.some((setting) => setting.name === name)) return <em>{label}</em>;
  const act = (): void => {
    onAct?.();
    if (value) setSetting(name, value).catch((error) => complain("Could not change the setting", error));
    else seekSetting(name);
  };
  return (
    <button class="link" onClick={act}>
      {label}
    </button>
  );
}

export function Message({ text, onAct }: { text: string; onAct?: () => void }): JSX.Element {
  const parts = mentionsIn(text, report.value?.settings ?? []);
  const shown = (part: string | Mention, index: number): string | JSX.Element => {
    if (typeof part !== "string") return <SettingLink {...part} onAct={onAct} />;
    return index === 0 ? capitalised(part) : part;
  };
  return <>{parts.map(shown)}</>;
}

function Where({ trouble, isOfOpenWork }: { trouble: Trouble; isOfOpenWork: boolean }): JSX.Element | null {
  const place = placeNamed(trouble.cell ?? "");
  const words = [isOfOpenWork ? null : trouble.file, trouble.sheet, trouble.cell].filter(Boolean).join(" · ");
  if (!words) return null;
  if (!isOfOpenWork || !place) return <span class="where">{words}</span>;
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
  troubles: Trouble[];
  isOfOpenWork?: boolean;
  onAct?: () => void;
}

export function TroubleList({ troubles, isOfOpenWork = false, onAct }: Props): JSX.Element {
  return (
    <ul class="troubles">
      {troubles.map((trouble) => (
        <li>
          <Where trouble={trouble} isOfOpenWork={isOfOpenWork} />
          <strong>
            <Message text={trouble.cause} onAct={onAct} />.
          </strong>{" "}
          {trouble.help && (
            <span>
              <Message text={trouble.help} onAct={onAct} />.
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
