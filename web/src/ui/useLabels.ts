import { useSignal, useSignalEffect } from "@preact/signals";
import { labels, storeChanges, unsaved, type Label } from "../state/storage";

/** The list of saved work, updated when any tab changes it. Null until it has loaded. */
export function useLabels(): Label[] | null {
  const found = useSignal<Label[] | null>(null);
  useSignalEffect(() => {
    void [storeChanges.value, unsaved.value];
    void labels().then((all) => (found.value = all));
  });
  return found.value;
}
