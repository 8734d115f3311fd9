// The selected cell's address and text, like a spreadsheet's formula bar.

import type { JSX } from "preact";
import { blockAddress } from "../sheet/places";
import { sheet } from "../state/workspace";
import { singleOut } from "../state/building";
import { finishTyping, textAt } from "../state/drawing";
import { cursor, selection, typing } from "../state/selection";

export function CellBar(): JSX.Element {
  const [choicesColumn, choices] = sheet.value?.view.choices ?? [];
  const look = sheet.value?.lookAt(cursor.value);
  const brush = look && sheet.value?.brushOf(look);
  const meaning = sheet.value?.spriteAt(cursor.value)?.label ?? brush?.label;
  const isOnMap =
    sheet.value?.view.role === "map" && sheet.value.view.additions.length > 0 && sheet.value.isRead(cursor.value);
  const canHaveForm = isOnMap && brush?.text && brush.row === null && !["floor", "start"].includes(brush.kind ?? "");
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
      {canHaveForm && (
        <button
          class="link"
          title="So that it can need, give, say or ask something"
          onClick={() => void singleOut(cursor.value)}
        >
          Make it special
        </button>
      )}
      <span class="unseen" aria-live="polite">
        {[blockAddress(selection.value), text || "empty", meaning].filter(Boolean).join(", ")}
      </span>
    </div>
  );
}
