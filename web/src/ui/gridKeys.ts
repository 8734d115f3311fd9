// Keyboard handling for the grid.

import type { Layout } from "../sheet/layout";
import type { Place } from "../sheet/places";
import { sheet } from "../state/workspace";
import { applyChoice, clearSelection, finishTyping, textAt } from "../state/drawing";
import { corner, cursor, goTo, select, typing } from "../state/selection";

const ARROWS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function moved({ row, col }: Place, [down, across]: [number, number]): Place {
  return { row: row + down, col: col + across };
}

/** The cell that a navigation key moves to, or undefined for any other key. */
function destinationOf(event: KeyboardEvent, rowsInView: number): Place | undefined {
  const from = event.shiftKey ? corner.value : cursor.value;
  const { top, left, bottom, right } = sheet.value?.range ??
    sheet.value?.used ?? { top: 0, left: 0, bottom: 0, right: 0 };
  const jumpsToEdge = event.ctrlKey || event.metaKey;
  const arrow = ARROWS[event.key];
  if (arrow && !jumpsToEdge) return moved(from, arrow);
  const destinations: Record<string, Place> = {
    ArrowUp: { ...from, row: top },
    ArrowDown: { ...from, row: bottom },
    ArrowLeft: { ...from, col: left },
    ArrowRight: { ...from, col: right },
    PageUp: moved(from, [-rowsInView, 0]),
    PageDown: moved(from, [rowsInView, 0]),
    Home: { row: jumpsToEdge ? 0 : from.row, col: 0 },
    End: { row: jumpsToEdge ? bottom : from.row, col: right },
  };
  return destinations[event.key];
}

export function startTyping(text = textAt(cursor.value)): void {
  goTo(cursor.value);
  typing.value = { text, isInCell: true };
}

function selectAll(): void {
  const block = sheet.value?.range ?? sheet.value?.used;
  if (!block) return;
  select({ row: block.top, col: block.left });
  select({ row: block.bottom, col: block.right }, true);
}

export function onGridKey(event: KeyboardEvent, layout: Layout, viewHeight: number): void {
  const destination = destinationOf(event, Math.floor(viewHeight / layout.rowHeight) - 1);
  // On Windows, AltGr comes as Ctrl and Alt, and many keyboards need it for # and @.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  if (destination) goTo(layout.within(destination), event.shiftKey);
  else if (isCommand && event.key === "a") selectAll();
  else if (isCommand) return;
  else if (event.key === "Enter" || event.key === "F2") startTyping();
  else if (event.key === "Delete" || event.key === "Backspace") clearSelection();
  else if (event.key === " " && sheet.value?.isDrawing) applyChoice();
  else if ([...event.key].length === 1) startTyping(event.key);
  else return;
  event.preventDefault();
}

/** Enter and Tab go on to the next cell. So does an arrow, once the caret can go no farther. */
export function onTypingKey(event: KeyboardEvent, layout: Layout, focusGrid: () => void): void {
  const input = event.target as HTMLInputElement;
  const back = event.shiftKey ? -1 : 1;
  const staysInText =
    (event.key === "ArrowLeft" && input.selectionEnd !== 0 && input.value.length > 1) ||
    (event.key === "ArrowRight" && input.selectionStart !== input.value.length) ||
    (["ArrowUp", "ArrowDown"].includes(event.key) && input.list !== null);
  const steps: typeof ARROWS = { ...ARROWS, Enter: [back, 0], Tab: [0, back], Escape: [0, 0] };
  const step = steps[event.key];
  if (!step || staysInText || event.isComposing) return;
  event.preventDefault();
  if (event.key === "Escape") typing.value = null;
  finishTyping();
  focusGrid();
  goTo(layout.within(moved(cursor.value, step)));
}
