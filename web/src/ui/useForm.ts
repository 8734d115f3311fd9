import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Form } from "../engine/protocol";
import { formOf } from "../state/subject";
import { report } from "../state/workspace";

/** A table's row, or with null all its rows, kept up to date. Null until it has loaded. */
export function useForm(table: string, row: number | null): Form | null {
  const form = useSignal<Form | null>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        void report.value;
        void formOf(table, row).then((found) => (form.value = found));
      }),
    [table, row],
  );
  return form.value;
}
