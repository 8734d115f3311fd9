import { useSignal, useSignalEffect } from "@preact/signals";
import { labels, storeChanges, unsaved, type Label } from "../state/storage";

/** The list of kept work, which follows what any tab does. It is null until it has been read. */
export function useLabels(): Label[] | null {
  const found = useSignal<Label[] | null>(null);
  useSignalEffect(() => {
    void [storeChanges.value, unsaved.value];
    void labels().then((all) => (found.value = all));
  });
  return found.value;
}
