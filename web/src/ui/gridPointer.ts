// Mouse, pen and touch handling for the grid.

import { batch, type ReadonlySignal } from "@preact/signals";
import type { Brush } from "../engine/protocol";
import { HEADING_HEIGHT, type Layout } from "../sheet/layout";
import { keyOf, placesAlong, type Place } from "../sheet/places";
import { sheet, slot } from "../state/workspace";
import { applyBrush, applyChoice, finishTyping, moveThing, removeSpriteAt } from "../state/drawing";
import { addition, brushInk, carried, chooseBrush, corner, cursor, goTo, select, tool } from "../state/selection";
import { edit } from "../state/editing";
import { startTyping } from "./gridKeys";

interface Handlers {
  onPointerDown: (event: PointerEvent) => void;
  onPointerMove: (event: PointerEvent) => void;
  onPointerUp: (event: PointerEvent) => void;
  onPointerCancel: () => void;
  onDblClick: () => void;
  onContextMenu: (event: Event) => void;
}

/** One drag, from press to release. It is one undo step. */
interface Stroke {
  pointerId: number;
  ink: Brush | undefined;
  /** The picture of the thing that it moves, if it began on one. */
  thing?: { art: string | null };
  /** A new thing is put down on release, so that a finger that scrolls adds none. */
  isAdding?: boolean;
}

const RIGHT_BUTTON = 2;

function placeOf(event: PointerEvent, layout: Layout): Place {
  const scroller = (event.target as HTMLElement).closest(".grid");
  return layout.placeAt(event.offsetX + (scroller?.scrollLeft ?? 0), event.offsetY + (scroller?.scrollTop ?? 0));
}

/** A press on a heading selects its whole column or row. Returns whether it was on one. */
function selectByHeading(event: PointerEvent, layout: Layout): boolean {
  const [isColumn, isRow] = [event.offsetY < HEADING_HEIGHT, event.offsetX < layout.headingWidth];
  if (!sheet.value || (!isColumn && !isRow)) return false;
  const [{ row, col }, { bottom, right }] = [placeOf(event, layout), sheet.value.used];
  select({ row: isColumn ? 0 : row, col: isRow ? 0 : col });
  select({ row: isColumn ? bottom : row, col: isRow ? right : col }, true);
  return true;
}

function takeBrushAt(place: Place): void {
  const brush = sheet.value?.brushOf(sheet.value.lookAt(place));
  if (brush) chooseBrush(brush);
}

/** A press on a thing takes hold of it, unless it is being rubbed out, or covered by a box or a fill. */
function thingToHold(place: Place, ink: Brush | undefined): Stroke["thing"] {
  const shown = sheet.value;
  const isPainting = !addition.value && tool.value !== "select";
  if (!shown || (isPainting && (tool.value !== "draw" || ink === shown.view.brushes[0]))) return undefined;
  return shown.spriteAt(place) ?? shown.thingAt(place);
}

export function gridPointer(layout: ReadonlySignal<Layout | null>): Handlers {
  let stroke: Stroke | null = null;
  // If other work opens in the middle of a stroke, the stroke must not continue on it.
  let drawnOn = slot.peek();
  const isOneCell = (ink: Brush | undefined): boolean => ink?.kind === "start";

  const onPointerDown = (event: PointerEvent): void => {
    finishTyping();
    if (!layout.value || !event.isPrimary || ![0, RIGHT_BUTTON].includes(event.button)) return;
    if (selectByHeading(event, layout.value)) return;
    if (event.altKey) return takeBrushAt(placeOf(event, layout.value));
    const isSelecting = tool.value === "select" || event.shiftKey;
    const ink = event.button === RIGHT_BUTTON ? sheet.value?.view.brushes[0] : brushInk();
    const place = placeOf(event, layout.value);
    if (
      !isSelecting &&
      ink === sheet.value?.view.brushes[0] &&
      !(addition.value && event.button === 0) &&
      removeSpriteAt(place)
    )
      return;
    const thing = event.shiftKey || event.button === RIGHT_BUTTON ? undefined : thingToHold(place, ink);
    select(place, event.shiftKey);
    const isAdding = addition.value && !thing && !isSelecting && event.button !== RIGHT_BUTTON;
    drawnOn = slot.value;
    stroke = { pointerId: event.pointerId, ink: isSelecting || thing || isAdding ? undefined : ink, thing, isAdding };
    if (isAdding) return;
    (event.target as HTMLElement).setPointerCapture(event.pointerId);
    if (tool.value !== "box" && !isOneCell(ink)) applyBrush(stroke.ink, stroke);
  };

  const onPointerMove = (event: PointerEvent): void => {
    if (drawnOn !== slot.value) stroke = null;
    if (stroke?.pointerId !== event.pointerId || !layout.value || (tool.value === "fill" && stroke.ink)) return;
    if (stroke.isAdding) return;
    const [from, to, gesture] = [corner.value, placeOf(event, layout.value), stroke];
    if (gesture.thing) return void (carried.value = keyOf(from) === keyOf(to) ? null : { art: gesture.thing.art, to });
    if (keyOf(from) === keyOf(to)) return;
    const { ink } = gesture;
    const isLine = ink !== undefined && tool.value === "draw" && !isOneCell(ink);
    batch(() => {
      goTo(to, !isLine && !isOneCell(ink));
      if (isLine)
        edit(
          Array.from(placesAlong(from, to), (place) => ({ ...place, ink })),
          gesture,
        );
    });
  };

  const onPointerUp = (event: PointerEvent): void => {
    if (drawnOn !== slot.value) stroke = null;
    if (stroke?.pointerId !== event.pointerId) return;
    if (stroke.isAdding) applyChoice();
    else if (tool.value === "box" || isOneCell(stroke.ink)) applyBrush(stroke.ink, stroke);
    if (carried.value) moveThing(cursor.value, carried.value.to);
    stroke = carried.value = null;
  };

  return {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onPointerCancel: () => (stroke = carried.value = null),
    onDblClick: () => tool.value === "select" && startTyping(),
    onContextMenu: (event) => tool.value !== "select" && event.preventDefault(),
  };
}
