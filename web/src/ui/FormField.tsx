// One cell of a table's row, as a field of a form.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Field, Form, FormRow } from "../engine/protocol";
import { cellAddress } from "../sheet/places";
import { addPicture, setRows, showPicture } from "../state/building";
import { engineQueue, report, slot } from "../state/workspace";
import { Art } from "./Art";
import { fullStop, MessageText } from "./Problems";
import { suggest } from "./suggestions";
import { plainText } from "./wording";

/** Longer than the gap between two letters that are typed. */
const DELAY_MS = 300;

interface Props {
  form: Form;
  row: FormRow;
  field: Field;
  /** In place of the field's own: each value, and its words. */
  choices?: [value: string, label: string][];
}

interface Shared extends Props {
  id: string;
  value: string;
  isWrong: boolean;
  set: (text: string, gesture?: object) => Promise<unknown>;
}

function Choice({ id, field, choices, value, isWrong, set }: Shared): JSX.Element {
  const offered = choices ?? ["", ...field.choices].map((word) => [word, word]);
  const known = offered.find(
    ([word]) => word?.replaceAll("_", " ").toLowerCase() === value.replaceAll("_", " ").toLowerCase(),
  );
  return (
    <select
      id={id}
      aria-invalid={isWrong}
      value={known?.[0] ?? value}
      onChange={(event) => void set(event.currentTarget.value)}
    >
      {[...offered, ...(known ? [] : [[value, value]])].map(([word, label]) => (
        <option value={word}>{label}</option>
      ))}
    </select>
  );
}

/** What is typed is sent after a pause, and all of it is one undo step. A name is sent only when it is finished. */
function Typed({ id, form, field, value, isWrong, set }: Shared): JSX.Element {
  const [draft, isFocused, active] = [useSignal<string | null>(null), useSignal(false), useSignal(-1)];
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const { current: pending } = useRef({ text: null as string | null, timer: 0, gesture: {}, slot: slot.peek() });
  const send = async (): Promise<void> => {
    const { text } = pending;
    clearTimeout(pending.timer);
    pending.text = null;
    if (text !== null && pending.slot === slot.peek()) await set(text, pending.gesture);
    // The form is asked for again by then.
    await engineQueue.add(() => Promise.resolve());
    if (!isFocused.peek()) draft.value = null;
  };
  useLayoutEffect(() => () => void send(), []);
  const type = (text: string): void => {
    draft.value = pending.text = text;
    active.value = -1;
    clearTimeout(pending.timer);
    if (!["name", "placing"].includes(field.input)) pending.timer = setTimeout(() => void send(), DELAY_MS);
  };

  const text = draft.value ?? value;
  const { start, all } = isFocused.value ? suggest(text, field.input, form.words) : { start: 0, all: [] };
  const complete = (word: string): void => type(text.slice(0, start) + word);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const word = all[active.value < 0 && start < text.length ? 0 : active.value];
    if (step && all.length > 0)
      active.value = (Math.max(active.value, step < 0 ? 0 : -1) + step + all.length) % all.length;
    else if (event.key === "Enter" && word !== undefined) complete(word);
    else if (event.key === "Enter" && field.input !== "lines") void send();
    else return;
    event.preventDefault();
  };
  const common = {
    id,
    ref: box,
    value: text,
    autocomplete: "off",
    spellcheck: field.input === "lines",
    "aria-invalid": isWrong,
    "aria-describedby": `${id}-about`,
    "data-untouched": draft.value === null || undefined,
    onKeyDown,
    onInput: () => type(box.current?.value ?? ""),
    onFocus: () => void ([isFocused.value, pending.gesture] = [true, {}]),
    onBlur: () => {
      isFocused.value = false;
      void send();
    },
  };
  return (
    <>
      {field.input === "lines" ? (
        <textarea rows={1} {...common} />
      ) : (
        <input
          type="text"
          autocapitalize="off"
          inputMode={field.input === "number" ? "decimal" : undefined}
          aria-activedescendant={active.value < 0 ? undefined : `${id}-${active.value}`}
          {...common}
        />
      )}
      {all.length > 0 && (
        <div
          class="suggestions"
          role="listbox"
          aria-label="Suggestions"
          onMouseDown={(event) => event.preventDefault()}
        >
          {all.map((word, index) => (
            <span
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active.value}
              onClick={() => complete(word)}
            >
              {word}
            </span>
          ))}
        </div>
      )}
    </>
  );
}

function PictureChoice({ id, form, row, field, value, set }: Shared): JSX.Element {
  const isOpen = useSignal(false);
  const kind = row.values[form.fields.findIndex(({ name }) => name === "Kind")] ?? "";
  const takesSurface = field.input === "surface" || /^(wall|door|window)$/i.test(kind);
  const offered = form.pictures.filter((picture) => takesSurface || !picture.isSurface);
  const chosen = offered.find((picture) => picture.value === value.toLowerCase());
  const own = chosen && !chosen.isSurface ? Number(value) : null;
  return (
    <>
      <div class="row picture-choice">
        <button
          id={id}
          class="swatch"
          title="Choose another"
          aria-expanded={isOpen.value}
          onClick={() => (isOpen.value = !isOpen.value)}
        >
          {chosen?.art ? <Art art={chosen.art} /> : <small>{value || "usual"}</small>}
        </button>
        <button class="link" tabIndex={-1} onClick={() => (isOpen.value = !isOpen.value)}>
          Choose
        </button>
        {own !== null && (
          <button class="link" onClick={() => void showPicture(own)}>
            Paint it
          </button>
        )}
        <button class="link" onClick={() => void addPicture(own, [form.sheet, row.row, field.name])}>
          New picture
        </button>
      </div>
      {isOpen.value && (
        <div class="row picture-list">
          {[...(form.table === "SPRITES" ? [] : [{ value: "", art: null }]), ...offered].map((picture) => (
            <button
              class="swatch"
              aria-label={`Picture ${picture.value || "as usual"}`}
              title={picture.value}
              aria-pressed={picture.value === value}
              onClick={() => void set(picture.value)}
            >
              {picture.art ? <Art art={picture.art} /> : <small>{picture.value || "usual"}</small>}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function FormField(props: Props): JSX.Element {
  const { form, row, field, choices } = props;
  const id = useId();
  const value = row.values[form.fields.indexOf(field)] ?? "";
  const address = field.col === null ? null : cellAddress({ row: row.row, col: field.col });
  const problem = address
    ? report.value?.problems.find(({ sheet, cell }) => sheet === form.sheet && cell === address)
    : undefined;
  const doubt = report.value?.warnings.find(({ place }) => place === `${form.sheet}!${address}`);
  const position = Number(/^at character (\d+)/.exec(plainText(problem?.cause ?? []))?.[1] ?? 0);
  const set = (text: string, gesture?: object): Promise<unknown> =>
    setRows(form.sheet, [{ row: row.row, values: { [field.name]: text } }], gesture);
  const isPicture = field.input === "picture" || field.input === "surface";
  // A sprite's type may be any word.
  const isChoice = choices !== undefined || (field.choices.length > 0 && field.input !== "name");
  const Control = isPicture ? PictureChoice : isChoice ? Choice : Typed;
  return (
    <div class={`form-field ${field.name.toLowerCase().replace(" ", "-")}`}>
      <label for={id}>
        {isPicture ? field.name.replace(/^(Texture|Number)$/, "Picture").replace("texture", "picture") : field.name}
      </label>
      <Control {...props} {...{ id, value, set }} isWrong={problem !== undefined} />
      <small id={`${id}-about`} class={problem || doubt ? "mistake" : "faint about"}>
        {position > 0 && (
          <code>
            {[...value].slice(0, position - 1)}
            <mark>{[...value].slice(position - 1)}</mark>
          </code>
        )}
        {problem ? (
          <>
            <MessageText message={problem.cause} />. <MessageText message={problem.help} />
            {fullStop(problem.help)}
          </>
        ) : doubt ? (
          <MessageText message={doubt.message} />
        ) : (
          field.help
        )}
      </small>
    </div>
  );
}
