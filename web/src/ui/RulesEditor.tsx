// The table of rules, as a card for each.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Flags, Form, FormRow } from "../engine/protocol";
import { removeRow, setRows } from "../state/building";
import { picture } from "../state/workspace";
import { FormField } from "./FormField";
import { Icon, IconButton } from "./Icon";
import { ruleRecipes } from "./newRows";
import { useForm } from "./useForm";

const EVENTS: Record<string, string> = {
  start: "a level starts",
  enter: "the player steps on",
  bump: "the player walks into",
  use: "the player presses E at",
  kill: "the player defeats",
  reply: "the player replies",
  turn: "a turn ends",
};

function valuesOf(form: Form, row: FormRow): Flags {
  return Object.fromEntries(form.fields.map(({ name }, index) => [name, row.values[index] ?? ""]));
}

function Card({ form, row, index }: { form: Form; row: FormRow; index: number }): JSX.Element {
  const lastRule = useComputed(() => picture.value?.lastRule?.[0]);
  const values = valuesOf(form, row);
  const isReply = values.When?.toLowerCase() === "reply";
  const subjects = (isReply ? form.words.replies : form.words.things).map((name): [string, string] => [
    name,
    name.replaceAll("_", " "),
  ]);
  const choicesOf = (name: string, words: string[]): [string, string][] | undefined =>
    name === "When"
      ? words.map((word) => [word, EVENTS[word] ?? word])
      : name === "What"
        ? [["", "anything"], ...subjects]
        : undefined;
  const swapWith = (other: FormRow | undefined): unknown =>
    other &&
    setRows(form.sheet, [
      { row: row.row, values: valuesOf(form, other) },
      { row: other.row, values },
    ]);
  return (
    <li class="rule" aria-label={`Rule ${index + 1}`} aria-current={lastRule.value === index + 1}>
      <div class="row">
        <strong>Rule {index + 1}</strong>
        {lastRule.value === index + 1 && <span class="faint">applied last</span>}
        <IconButton
          icon="up"
          label={`Move rule ${index + 1} up`}
          disabled={index === 0}
          onClick={() => swapWith(form.rows[index - 1])}
        />
        <IconButton icon="bin" label={`Delete rule ${index + 1}`} onClick={() => removeRow(form.sheet, row.row)} />
      </div>
      {form.fields.map((field) => (
        <FormField key={field.name} {...{ form, row, field }} choices={choicesOf(field.name, field.choices)} />
      ))}
    </li>
  );
}

export function RulesEditor({ sheetName }: { sheetName: string }): JSX.Element {
  const form = useForm(sheetName, null);
  const add = async (values: Flags): Promise<void> => {
    const gesture = {};
    const needsScore = values.Then?.startsWith("score") && !form?.words.counters.includes("score");
    if (needsScore)
      await setRows("COUNTERS", [{ row: null, values: { Name: "score", Start: "0", Shown: "yes" } }], gesture);
    await setRows(sheetName, [{ row: null, values }], gesture);
    requestAnimationFrame(() => document.querySelector(".recipes")?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <div class="rules">
      <p class="faint">
        Of the rules for one event, only the first that fits applies; but all do when a level starts or a turn ends.{" "}
        <code>this</code> is the thing, and <code>beyond</code> is the cell behind it.
      </p>
      <ul>
        {form?.rows.map((row, index) => (
          <Card key={row.row} {...{ form, row, index }} />
        ))}
      </ul>
      <div class="row recipes" role="group" aria-label="Add a rule">
        {form &&
          ruleRecipes(form.words).map(([label, values]) => (
            <button onClick={() => void add(values)}>
              <Icon name="plus" />
              {label}
            </button>
          ))}
      </div>
    </div>
  );
}
