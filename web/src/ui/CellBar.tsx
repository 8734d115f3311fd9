// The selected cell's address and text, like a spreadsheet's formula bar.

import type { JSX } from "preact";
import { blockAddress } from "../sheet/places";
import { sheet } from "../state/workspace";
import { cursor, finishTyping, selection, textAt, typing } from "../state/drawing";

export function CellBar(): JSX.Element {
  const [choicesColumn, choices] = sheet.value?.view.choices ?? [];
  const look = sheet.value?.lookAt(cursor.value);
  const meaning = look && sheet.value?.brushOf(look)?.label;
  const text = textAt(cursor.value);
  return (
    <div class="cell-bar">
      <span class="address">{blockAddress(selection.value)}</span>
      <input
        type="text"
        aria-label="The cell's text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        list={cursor.value.col === choicesColumn ? "choices" : undefined}
        value={typing.value?.text ?? text}
        onInput={(event) => (typing.value = { text: event.currentTarget.value, isInCell: false })}
        onChange={finishTyping}
        onKeyDown={(event) => {
          if (event.key === "Escape") typing.value = null;
        }}
      />
      <datalist id="choices">
        {choices?.map((choice) => (
          <option value={choice} />
        ))}
      </datalist>
      <span class="faint">{look?.isFormula ? "from a formula" : meaning}</span>
      <span class="unseen" aria-live="polite">
        {[blockAddress(selection.value), text || "empty", meaning].filter(Boolean).join(", ")}
      </span>
    </div>
  );
}
