// The form beside the sheet, for the thing or the row at the cursor.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Field, Form, FormRow } from "../engine/protocol";
import { addRow, askToRemove, removeRow, singleOut } from "../state/building";
import { cursor } from "../state/selection";
import { closedAt, subject, type Subject } from "../state/subject";
import { sheet } from "../state/workspace";
import { FormField } from "./FormField";
import { IconButton } from "./Icon";
import { newRowOf } from "./newRows";
import { useForm } from "./useForm";
import { capitalised } from "./wording";

/** The empty fields that are in view. The rest are under More. */
const USUAL_FIELDS = /^(Name|Texture|Number|Needs|Costs|Gives|Says|Asks|Answer|Start|Shown|Floor|Ceiling|Light)$/;
/** A monster has its name and its picture from its kind. */
const MONSTERS_OWN_FIELDS = /^(Gives|Says|Ends)$/;
const PLAYERS_FIELDS = /^(Name|Texture|Number)$/;

function Fields({ form, row, usual = USUAL_FIELDS }: { form: Form; row: FormRow; usual?: RegExp }): JSX.Element {
  // Those with a value come first, and none moves while the form is open.
  const [first, more] = useMemo(() => {
    const has = (name: string): boolean => Boolean(row.values[form.fields.findIndex((field) => field.name === name)]);
    // A missing answer belongs beside its question.
    const isSet = ({ name }: Field): boolean => has(name) || (name === "Answer" && has("Asks"));
    const isSurface = (field: Field): boolean => field.input === "surface" && ["LEVELS", "ROOMS"].includes(form.table);
    const isFirst = (field: Field): boolean =>
      isSet(field) ? field.input !== "placing" : isSurface(field) || usual.test(field.name);
    const sorted = form.fields.toSorted((one, other) => Number(isSet(other)) - Number(isSet(one)));
    return [sorted.filter(isFirst), sorted.filter((field) => !isFirst(field))].map((all) =>
      all.map(({ name }) => name),
    );
  }, []);
  const shown = (names: string[] = []): JSX.Element[] =>
    names
      .flatMap((name) => form.fields.filter((field) => field.name === name))
      .map((field) => <FormField key={field.name} {...{ form, row, field }} />);
  return (
    <>
      {shown(first)}
      {more && more.length > 0 && (
        <details>
          <summary>More</summary>
          {shown(more)}
        </details>
      )}
    </>
  );
}

function Species({ row }: { row: number }): JSX.Element | null {
  const form = useForm("MONSTERS", row);
  return form?.rows[0] ? <Fields form={form} row={form.rows[0]} /> : null;
}

/** How many cells of the shown map have the same symbol as the cursor's. */
function countAlike(): number {
  const shown = sheet.value;
  if (!shown?.range || shown.view.role !== "map") return 1;
  const { text } = shown.lookAt(cursor.value);
  let count = 0;
  shown.forEachIn(shown.range, (_, look) => (count += Number(look.text === text)));
  return count;
}

function RowForm({ table, row: index }: Subject): JSX.Element {
  const form = useForm(table, index);
  const row = form?.rows[0];
  const valueOf = (name: string): string | undefined =>
    row?.values[form?.fields.findIndex((field) => field.name === name) ?? -1];
  const title =
    ["Name", "Type", "Room", "Kind", "Map"].map(valueOf).find(Boolean) ?? (row ? `Row ${index + 1}` : table);
  const alike = countAlike();
  const isOnTable = sheet.value?.view.name === form?.sheet;
  const newRow = form && isOnTable && newRowOf(form.table, form.words);
  const isKindOfThing = ["LEGEND", "MONSTERS"].includes(form?.table ?? "");
  const isPlayer = /^(start|player)$/i.test(valueOf("Kind") ?? valueOf("Type") ?? "");
  const usual = row?.species != null ? MONSTERS_OWN_FIELDS : isPlayer ? PLAYERS_FIELDS : USUAL_FIELDS;
  const remove = (): void => (isKindOfThing ? askToRemove(title, table, index) : void removeRow(table, index));
  return (
    <>
      <div class="row">
        <h2>{capitalised(title)}</h2>
        {row && <IconButton icon="bin" label={alike > 1 ? `Delete all ${alike}` : "Delete it"} onClick={remove} />}
        <IconButton icon="close" label="Close the form" onClick={() => (closedAt.value = cursor.value)} />
      </div>
      {row && alike > 1 && (
        <p class="faint">
          This form is for all {alike} of them.{" "}
          <button class="link" onClick={() => void singleOut(cursor.value)}>
            Make this one different
          </button>
        </p>
      )}
      {row?.species != null && <Species key={row.species} row={row.species} />}
      {form && row && <Fields form={form} row={row} usual={usual} />}
      {form && !row && isOnTable && (
        <p class="faint">Choose a row, to see it as a form.{!newRow && " To add a thing, put it on the map."}</p>
      )}
      {newRow && <button onClick={() => void addRow(table, newRow)}>Add a row</button>}
    </>
  );
}

export function Inspector(): JSX.Element | null {
  const shown = subject.value;
  if (!shown) return null;
  return (
    <aside class="inspector" aria-label="Its form">
      <RowForm key={`${shown.table} ${shown.row}`} {...shown} />
    </aside>
  );
}
