// The tools, undo, the map's size and the zoom.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { ZOOMS } from "../sheet/layout";
import { SHEET_COLS, SHEET_ROWS, sizeOf, type Block } from "../sheet/places";
import { sheet, slot, work } from "../state/workspace";
import { resize } from "../state/drawing";
import { chosenTool, tool, zoom, type Tool } from "../state/selection";
import { redoStack, undoStack } from "../state/history";
import { redo, undo } from "../state/steps";
import { Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";
import { WorkName } from "./WorkName";

const TOOLS: [Tool, string][] = [
  ["draw", "Draw"],
  ["box", "Box"],
  ["fill", "Fill"],
  ["select", "Select"],
];
/** Two walls and the floor between them. */
const MIN_SIDE = 3;

function ResizeDialog({ range, onClose }: { range: Block; onClose: () => void }): JSX.Element {
  const { width, height } = sizeOf(range);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    onClose();
    resize(Number(form.get("width")), Number(form.get("height")));
  };
  return (
    <Dialog title="Resize" onClose={onClose}>
      <p class="faint">The top left corner stays where it is. A smaller size cuts off the right and the bottom.</p>
      <form class="row" onSubmit={submit}>
        <label>
          Columns{" "}
          <input
            name="width"
            type="number"
            required
            min={MIN_SIDE}
            max={SHEET_COLS - range.left}
            defaultValue={width}
          />
        </label>
        <label>
          Rows{" "}
          <input
            name="height"
            type="number"
            required
            min={MIN_SIDE}
            max={SHEET_ROWS - range.top}
            defaultValue={height}
          />
        </label>
        <button class="primary">Resize</button>
      </form>
    </Dialog>
  );
}

function ResizeButton({ range }: { range: Block }): JSX.Element {
  const isAsking = useSignal(false);
  const { width, height } = sizeOf(range);
  return (
    <>
      <button
        class="quiet"
        aria-label={`Resize from ${width} by ${height}`}
        title="Resize"
        onClick={() => (isAsking.value = true)}
      >
        <Icon name="resize" />
        <span class="word">
          {width}×{height}
        </span>
      </button>
      {isAsking.value && <ResizeDialog range={range} onClose={() => (isAsking.value = false)} />}
    </>
  );
}

export function Toolbar({ children }: { children: ComponentChildren }): JSX.Element {
  const shown = sheet.value;
  const smaller = ZOOMS.findLast((side) => side < zoom.value);
  const larger = ZOOMS.find((side) => side > zoom.value);
  return (
    <div class="toolbar">
      {shown?.isDrawing &&
        TOOLS.map(([name, label]) => (
          <IconButton
            icon={name}
            label={label}
            showsLabel
            isPressed={tool.value === name}
            onClick={() => (chosenTool.value = name)}
          />
        ))}
      {shown && !shown.isDrawing && <span class="faint hint">{children || "Choose a cell and type."}</span>}
      <WorkName id={slot.value.id} name={work.value?.name ?? ""} label="The work's name" />
      <IconButton icon="undo" label="Undo" disabled={undoStack.value.length === 0} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={redoStack.value.length === 0} onClick={redo} />
      {shown?.isDrawing && shown.range && !shown.view.thinWalls && shown.view.role !== "heights" && (
        <ResizeButton range={shown.range} />
      )}
      {shown?.isDrawing && (
        <>
          <IconButton
            icon="minus"
            label="Zoom out"
            disabled={!smaller}
            onClick={() => (zoom.value = smaller ?? zoom.value)}
          />
          <IconButton
            icon="plus"
            label="Zoom in"
            disabled={!larger}
            onClick={() => (zoom.value = larger ?? zoom.value)}
          />
        </>
      )}
    </div>
  );
}
