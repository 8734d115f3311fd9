// The library's settings, each shown only where it applies.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { problemsOf } from "../engine/failures";
import type { Report, Setting, ProblemInfo } from "../engine/protocol";
import { setSetting, focusedSetting } from "../state/settings";
import { MessageText, ProblemList } from "./Problems";
import { labelOf, plainText } from "./wording";

/** Most people want these first. The rest follow in the library's order. */
const FIRST_GROUPS = ["Life", "Frames", "Camera"];

function Control({ setting, onSet }: { setting: Setting; onSet: (value: string) => void }): JSX.Element {
  const { name, shape, choices } = setting;
  const value = setting.value ?? "";
  const defaultText = plainText(setting.default ?? []);
  const common = { id: `setting-${name}`, "aria-describedby": `about-${name}` };
  if (shape === "") {
    const isUsuallyOn = defaultText === "yes";
    const isOn = value === "" ? isUsuallyOn : /^(yes|y|on|true|1|x)$/i.test(value);
    const other = isOn !== isUsuallyOn ? "" : isOn ? "no" : "yes";
    return <input {...common} type="checkbox" checked={isOn} onChange={() => onSet(other)} />;
  }
  if (choices.length > 0) {
    return (
      <select {...common} value={value} onChange={(event) => onSet(event.currentTarget.value)}>
        <option value="">{defaultText ? `default (${defaultText})` : "default"}</option>
        {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
          <option value={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  return (
    <input
      {...common}
      key={value}
      type="text"
      autocomplete="off"
      spellcheck={false}
      defaultValue={value}
      placeholder={defaultText}
      title={defaultText && `Default: ${defaultText}`}
      onChange={(event) => onSet(event.currentTarget.value)}
    />
  );
}

function Field({ setting }: { setting: Setting }): JSX.Element {
  const problems = useSignal<ProblemInfo[]>([]);
  const field = useRef<HTMLDivElement>(null);
  const isFocused = focusedSetting.value === setting.name;
  useEffect(() => {
    const group = field.current?.closest("details");
    if (!isFocused || !group) return;
    group.open = true;
    field.current?.querySelector<HTMLElement>("input, select")?.focus();
  }, [isFocused]);
  const set = (value: string): void => {
    problems.value = [];
    setSetting(setting.name, value).catch((error) => (problems.value = problemsOf(error)));
  };
  return (
    <div class="field" ref={field}>
      <label for={`setting-${setting.name}`}>{labelOf(setting.name)}</label>
      <Control setting={setting} onSet={set} />
      <small id={`about-${setting.name}`} class="faint">
        <MessageText message={setting.purpose} />.{!setting.changesPicture && " For downloads."}
      </small>
      {problems.value.length > 0 && (
        <div role="alert" class="problems">
          <ProblemList problems={problems.value} isForOpenWork />
        </div>
      )}
    </div>
  );
}

export function SettingsPanel({ report }: { report: Report }): JSX.Element {
  useEffect(() => () => void (focusedSetting.value = null), []);
  const applies = ({ name, value, changesPicture, products }: Setting): boolean =>
    changesPicture || products.length > 0 || value !== null || name === focusedSetting.value;
  const settings = report.settings.filter(applies);
  const groups = [...new Set([...FIRST_GROUPS, ...settings.map((setting) => setting.group)])]
    .map((name) => ({ name, members: settings.filter((setting) => setting.group === name) }))
    .filter(({ members }) => members.length > 0);
  return (
    <>
      {groups.map(({ name, members }, index) => (
        <details key={name} open={index === 0}>
          <summary>
            {name}
            <span class="faint">
              {members.flatMap((setting) => (setting.value === null ? [] : labelOf(setting.name))).join(", ")}
            </span>
          </summary>
          {members.map((setting) => (
            <Field key={setting.name} setting={setting} />
          ))}
        </details>
      ))}
    </>
  );
}
