// The tool, the brush and the selection.

import { computed, effect, signal } from "@preact/signals";
import type { Brush, Ink } from "../engine/protocol";
import { blockBetween, type Block, type Place } from "../sheet/places";
import { sheet, slot } from "./workspace";

export type Tool = "select" | "draw" | "box" | "fill";

const A1: Place = { row: 0, col: 0 };

/** On a touch screen, one finger scrolls until a tool or a brush is chosen. */
export const chosenTool = signal<Tool>(matchMedia("(pointer: coarse)").matches ? "select" : "draw");
export const tool = computed<Tool>(() => (sheet.value?.isDrawing ? chosenTool.value : "select"));
/** The cell that typing goes into, and the opposite corner of the selection. */
export const cursor = signal(A1);
export const corner = signal(A1);
export const selection = computed(() => blockBetween(cursor.value, corner.value));
/** The uncommitted text for the cursor's cell, typed in the cell or in the bar above the sheet. */
export const typing = signal<{ text: string; isInCell: boolean } | null>(null);
/** The side of a square cell, in CSS pixels. */
export const zoom = signal(24);
/** Cells to scroll to. */
export const scrollTarget = signal<Block | null>(null);
/** The user's override of whether the drawn tile is solid, or null for none. */
export const isSolid = signal<boolean | null>(null);

/** A map's brushes are reordered as symbols come into use, so the chosen one is identified by its ink. */
const chosenInk = signal<Ink | null>(null);

/** A colour from the picker, which has no brush until it is used. */
const pickedColour = signal<Brush | null>(null);
const additionName = signal<string | null>(null);
/** The thing that a click adds, in place of drawing. */
export const addition = computed(() => sheet.value?.view.additions.find(({ name }) => name === additionName.value));
/** A thing that is being dragged. */
export const carried = signal<{ art: string | null; to: Place } | null>(null);

export const brush = computed<Brush | undefined>(() => {
  const brushes = sheet.value?.view.brushes ?? [];
  const chosen = chosenInk.value;
  const isChosen = (brush: Brush): boolean =>
    sheet.value?.view.role === "tiles"
      ? brush.text.slice(0, -1) === chosen?.text.slice(0, -1)
      : brush.text === chosen?.text && (brush.text !== "" || brush.fill === chosen.fill);
  return (
    brushes.find(isChosen) ??
    pickedColour.value ??
    brushes.find((brush) => brush.kind === "wall") ??
    brushes[1] ??
    brushes[0]
  );
});

/** Changes when another sheet is shown, but not when the sheet is edited. */
export const shownName = computed(() => sheet.value?.view.name);

/** What was chosen on each sheet that has been left, so that coming back finds it the same. */
const leftSheets = new Map<string | undefined, { ink: Ink | null; colour: Brush | null; zoom: number }>();

effect(() => {
  void slot.value;
  leftSheets.clear();
});

effect(() => {
  const [shownSlot, name, range] = [slot.value, shownName.value, sheet.peek()?.range];
  cursor.value = corner.value = range ? { row: range.top, col: range.left } : A1;
  typing.value = isSolid.value = additionName.value = null;
  chosenInk.value = leftSheets.get(name)?.ink ?? null;
  pickedColour.value = leftSheets.get(name)?.colour ?? null;
  return () => {
    if (slot.peek() !== shownSlot) return;
    leftSheets.set(name, { ink: chosenInk.peek(), colour: pickedColour.peek(), zoom: zoom.peek() });
  };
});

/** The zoom that the shown sheet had when it was left, if it has been. */
export function earlierZoom(): number | undefined {
  return leftSheets.get(shownName.peek())?.zoom;
}

export function chooseAddition(name: string): void {
  additionName.value = name;
  chosenTool.value = "draw";
}

export function chooseSymbol(text: string): void {
  chooseBrush({ text, fill: null });
}

export function chooseColour(fill: string): void {
  chooseBrush({ text: "", fill });
  const plain = { text: "", art: null, kind: null, picture: null, row: null, isSolid: false };
  pickedColour.value = { ...plain, label: fill, fill, colour: fill };
}

export function chooseBrush(chosen: Ink): void {
  chosenInk.value = chosen;
  isSolid.value = pickedColour.value = additionName.value = null;
  if (chosenTool.value === "select") chosenTool.value = "draw";
}

export function select(place: Place, isExtended = false): void {
  corner.value = place;
  if (!isExtended) cursor.value = place;
}

export function focusGrid(): void {
  document.querySelector<HTMLElement>(".grid")?.focus();
}

export function goTo(place: Place, isExtended = false): void {
  select(place, isExtended);
  scrollTarget.value = blockBetween(place, place);
}

/** A tile's code ends in 0 if it blocks the way, and in 1 if it does not. */
export function brushInk(): Brush | undefined {
  const chosen = brush.value;
  if (!chosen?.text || isSolid.value === null) return chosen;
  return { ...chosen, text: chosen.text.slice(0, -1) + (isSolid.value ? "0" : "1") };
}
