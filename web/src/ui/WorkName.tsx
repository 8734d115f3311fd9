// A text field that shows and renames a piece of work.

import type { JSX } from "preact";
import { rename } from "../state/savedWork";
import { showError } from "../state/notices";
import { MAX_NAME_LENGTH } from "../state/work";

export function WorkName({ id, name, label }: { id: string; name: string; label: string }): JSX.Element {
  return (
    <input
      key={`${id} ${name}`}
      type="text"
      class="work-name"
      aria-label={label}
      title="Type here to rename it"
      autocomplete="off"
      spellcheck={false}
      maxLength={MAX_NAME_LENGTH}
      defaultValue={name}
      onChange={({ currentTarget: field }) => {
        if (field.value.trim()) rename(id, field.value).catch((error) => showError("Could not rename it", error));
        else field.value = name;
      }}
    />
  );
}
