// The virtualised grid. Visible cells are drawn on a canvas that stays put while an empty box scrolls.

import { computed, useComputed, useSignal, useSignalEffect, type Signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Player } from "../engine/protocol";
import { HEADING_HEIGHT, Layout, type Box } from "../sheet/layout";
import { paint, type Scene } from "../sheet/paint";
import { blockBetween, parseAddress, sizeOf, type Block, type Place } from "../sheet/places";
import type { Sheet } from "../sheet/sheet";
import { picture, report, sheet, slot } from "../state/workspace";
import { clearSelection, copySelection, finishTyping, paste } from "../state/drawing";
import { openPasted } from "../state/intake";
import { isFromAbove } from "../state/playing";
import {
  addition,
  carried,
  cursor,
  earlierZoom,
  scrollTarget,
  selection,
  shownName,
  tool,
  typing,
  zoom,
} from "../state/selection";
import { isWayShown, verdict } from "../state/verdict";
import { pendingEdits } from "../state/editing";
import { showError } from "../state/notices";
import { onGridKey, onTypingKey } from "./gridKeys";
import { gridPointer } from "./gridPointer";
import { theme } from "./theme";

const KEYS_HELP =
  "Arrows move, and with Shift they select. Type to change a cell. Space uses the brush. Tab goes to a thing's form.";
/** A map's cell is too narrow to type a word in. */
const MIN_EDITOR_WIDTH = 72;
/** This many cells on each side of the player fit on a phone. */
const AROUND_PLAYER = 10;

/** Every frame has a new player object. Comparing it as JSON repaints the sheet only when the player moves. */
const playerAsText = computed(() => JSON.stringify(picture.value?.player ?? null));
const playerNow = computed(() => JSON.parse(playerAsText.value) as Player | null);

const hasCone = computed(() => !isFromAbove());

const sheetAsFirstShown = computed(() => {
  void [slot.value, shownName.value];
  return sheet.peek();
});

function playerOn(sheetName: string): Player | null {
  const player = playerNow.value;
  return player?.sheet === sheetName && sheet.value?.isDrawing ? player : null;
}

function problemsOn(sheetName: string): Place[] {
  const here = report.value?.problems.filter((problem) => (problem.sheet ?? "") === sheetName) ?? [];
  return here.flatMap((problem) => parseAddress(problem.cell ?? "") ?? []);
}

function sceneOf(layout: Layout, view: Box): Scene | null {
  if (!sheet.value) return null;
  return {
    sheet: sheet.value,
    layout,
    view,
    theme: theme.value,
    pendingEdits: pendingEdits.value,
    selection: selection.value,
    problems: problemsOn(sheet.value.view.name),
    player: playerOn(sheet.value.view.name),
    hasCone: hasCone.value,
    way: (isWayShown.value && verdict.value?.way) || [],
    carried: carried.value,
  };
}

/** A drawing may be anywhere on its sheet. For a large one, scroll to the part around the player. */
function initialScrollTarget({ range, isDrawing, view }: Sheet): Block | null {
  const player = playerOn(view.name);
  if (!range || !isDrawing) return null;
  if (!player || Math.max(sizeOf(range).width, sizeOf(range).height) <= 4 * AROUND_PLAYER) return range;
  const [row, col] = [Math.floor(player.y), Math.floor(player.x)];
  const corner = (reach: number): Place => ({ row: Math.max(row + reach, 0), col: Math.max(col + reach, 0) });
  return blockBetween(corner(-AROUND_PLAYER), corner(AROUND_PLAYER));
}

function scrollTo(scroller: HTMLElement, layout: Layout, block: Block): void {
  const { x, y, width, height } = layout.boxOf(block);
  scroller.scrollLeft = Math.min(
    Math.max(scroller.scrollLeft, x + width - scroller.clientWidth),
    x - layout.headingWidth,
  );
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, y + height - scroller.clientHeight), y - HEADING_HEIGHT);
}

/** The part of the scroller's content that is in view. */
function useView(scroller: RefObject<HTMLElement | null>): Signal<Box> {
  const view = useSignal<Box>({ x: 0, y: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const measure = (): void => {
      view.value = { x: box.scrollLeft, y: box.scrollTop, width: box.clientWidth, height: box.clientHeight };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    box.onscroll = measure;
    measure();
    return () => observer.disconnect();
  }, []);
  return view;
}

/** Clipboard events go to the document, not to a focused element that is not a text field. */
function useClipboard(scroller: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const types = ["copy", "cut", "paste"] as const;
    const listener = (event: ClipboardEvent): void => {
      const isOurs =
        document.activeElement === scroller.current ||
        (event.type === "paste" && !document.activeElement?.matches("input, textarea, dialog *"));
      if (!isOurs || !event.clipboardData) return;
      event.preventDefault();
      const isPlainPaste = event.type === "paste" && !event.clipboardData.getData("text/html").includes("<table");
      if (isPlainPaste && openPasted(event.clipboardData.getData("text/plain"), sheet.value?.isDrawing ?? false))
        return;
      try {
        (event.type === "paste" ? paste : copySelection)(event.clipboardData);
        if (event.type === "cut") clearSelection();
      } catch (error) {
        showError(`Could not ${event.type}`, error);
      }
    };
    types.forEach((type) => document.addEventListener(type, listener));
    return () => types.forEach((type) => document.removeEventListener(type, listener));
  }, []);
}

function CellEditor({ layout, scroller }: { layout: Layout; scroller: RefObject<HTMLElement | null> }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const { x, y, width, height } = layout.cellBox(cursor.value);
  return (
    <input
      ref={input}
      type="text"
      class="cell-editor"
      aria-label="Typing in the cell"
      autocomplete="off"
      spellcheck={false}
      list={cursor.value.col === sheet.value?.view.choices?.[0] ? "choices" : undefined}
      style={{
        left: `${x}px`,
        top: `${y}px`,
        width: `${Math.max(width, MIN_EDITOR_WIDTH)}px`,
        minHeight: `${height}px`,
      }}
      value={typing.value?.text}
      onInput={(event) => (typing.value = { text: event.currentTarget.value, isInCell: true })}
      onBlur={finishTyping}
      onKeyDown={(event) => onTypingKey(event, layout, () => scroller.current?.focus())}
    />
  );
}

export function Grid(): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useView(scroller);
  const width = useComputed(() => view.value.width);
  const height = useComputed(() => view.value.height);
  const layout = useComputed(
    () =>
      sheet.value &&
      new Layout(
        sheet.value,
        zoom.value,
        { width: width.value, height: height.value },
        sheetAsFirstShown.value ?? undefined,
      ),
  );
  const pointer = useMemo(() => gridPointer(layout), []);
  useClipboard(scroller);

  useLayoutEffect(() => {
    const [shown, box] = [sheet.peek(), scroller.current];
    if (!shown || !box) return;
    zoom.value = earlierZoom() ?? Layout.zoomToFit(shown, { width: box.clientWidth, height: box.clientHeight });
    // The key and the title beside a starter's map would take the room that a form needs.
    const [top = 0, left = 0] = shown.view.role === "map" ? (shown.view.range ?? []) : [];
    const placed = new Layout(shown, zoom.value, { width: box.clientWidth, height: box.clientHeight });
    const margin = {
      left: placed.x(Math.max(left - 1, 0)) - placed.x(0),
      top: placed.y(Math.max(top - 1, 0)) - placed.y(0),
    };
    box.scrollTo(0, 0);
    requestAnimationFrame(() => box.scrollTo(margin));
    scrollTarget.value = initialScrollTarget(shown);
  }, [slot.value, shownName.value]);

  useSignalEffect(() => {
    const [block, current] = [scrollTarget.value, layout.peek()];
    // Wait a frame, until the scroller's content has grown to the layout's size.
    if (block && current) requestAnimationFrame(() => scroller.current && scrollTo(scroller.current, current, block));
  });

  useLayoutEffect(() => {
    const scene = computed(() => layout.value && sceneOf(layout.value, view.value));
    let frame = 0;
    // Repaint at most once per animation frame.
    return scene.subscribe(() => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        if (canvas.current && scene.value) paint(canvas.current, scene.value);
      });
    });
  }, []);

  const current = layout.value;
  return (
    <div
      ref={scroller}
      class="grid"
      role="application"
      aria-roledescription="sheet"
      aria-label="Cells"
      aria-description={KEYS_HELP}
      tabIndex={0}
      onKeyDown={(event) => current && event.target === scroller.current && onGridKey(event, current, height.value)}
    >
      <div style={{ width: `${current?.x(current.cols)}px`, height: `${current?.y(current.rows)}px` }}>
        <canvas
          ref={canvas}
          class={addition.value ? "select" : tool.value}
          style={{ width: `${width.value}px`, height: `${height.value}px` }}
          {...pointer}
        />
      </div>
      {current && typing.value?.isInCell && <CellEditor layout={current} scroller={scroller} />}
    </div>
  );
}
