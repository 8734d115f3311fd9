// Changes to a game that go beyond cells: its things, rows, pictures and sheets.

import { batch } from "@preact/signals";
import type { Change, Changed, Flags, Point, RowEdit } from "../engine/protocol";
import { ZOOMS } from "../sheet/layout";
import type { Place } from "../sheet/places";
import { editable, FIRST_SHEET, warnOfFormulas } from "./editing";
import { closeAction, prompt } from "./notices";
import { chooseSymbol, focusGrid, goTo, scrollTarget, select, selection, zoom } from "./selection";
import { tryStep, type Proposal } from "./steps";
import { showSheet } from "./viewing";
import { withInput } from "./work";
import { currentViewState, load, report, sheet } from "./workspace";

type Options = Pick<Proposal, "gesture" | "game"> & {
  /** An error that the change would cause refuses it. A form lets its user mend one instead. */
  mustWork?: boolean;
  /** The heading of a refusal. */
  refusal?: string;
};

/** Returns null if it failed, which has been shown. */
async function make(
  label: string,
  change: Change,
  { mustWork, refusal, ...more }: Options = {},
): Promise<Changed | null> {
  let changed: Changed | null = null;
  await tryStep(
    label,
    async (work, engine) => {
      const [workbook, wasValid] = [await editable(work, engine), report.value?.problems.length === 0];
      if (workbook !== work) await load(engine, workbook, currentViewState());
      const { done, bytes } = await engine.ask("change", { change });
      const [flags, reading] = done.settings ?? [workbook.flags, workbook.reading];
      return {
        ...more,
        work: { ...withInput(workbook, bytes), flags, reading: workbook.reading && reading },
        sheetName: more.game === "restarted" ? (done.sheet ?? undefined) : undefined,
        rejects: () => Boolean(mustWork) && wasValid,
        onShown: () => {
          changed = done;
          if (done.hasFormulas) warnOfFormulas();
        },
      };
    },
    refusal,
  );
  return changed;
}

/** A sheet's name as the workbook spells it, if it has the sheet. */
export function sheetCalled(name: string): string | undefined {
  return report.value?.sheets.find((tab) => tab.name.trim().toLowerCase() === name.toLowerCase())?.name;
}

function shownSheetName(): string {
  return sheet.value?.view.name || FIRST_SHEET;
}

function pointAt({ row, col }: Place): Point {
  return { sheet: shownSheetName(), x: col, y: row, fill: sheet.value?.view.brushes[0]?.fill ?? null };
}

export async function placeThing(thing: string, place: Place): Promise<void> {
  const changed = await make(`Adding the ${thing}`, { place: { thing, point: pointAt(place) } }, { mustWork: true });
  if (changed?.symbol) chooseSymbol(changed.symbol);
}

/** On a segment map, a thing is known by its row, so that is shown. */
export async function placeOnPlan(thing: string, map: string, [x, y]: [number, number]): Promise<void> {
  const point = { sheet: map, x, y, fill: null };
  await showRow(await make(`Adding the ${thing}`, { place: { thing, point } }, { mustWork: true }));
}

export async function moveSprite(row: number, place: Place): Promise<void> {
  if (await make("Moving it", { moveSprite: { row, point: pointAt(place) } })) select(place);
}

export function singleOut(place: Place): Promise<unknown> {
  return make("Giving it a row", { singleOut: { point: pointAt(place) } }, { mustWork: true });
}

export function setRows(table: string, rows: RowEdit[], gesture?: object): Promise<Changed | null> {
  return make(`Changing ${table}`, { rows: { sheet: table, rows } }, { gesture });
}

async function showRow(changed: Changed | null): Promise<void> {
  const name = changed?.sheet && sheetCalled(changed.sheet);
  if (!name) return;
  if (name !== sheet.value?.view.name) await showSheet(name);
  goTo({ row: changed.row ?? 0, col: 0 });
}

/** Adds the table too if it is missing, and shows it. */
export async function addRow(table: string, values?: Flags): Promise<void> {
  await showRow(await setRows(table, values ? [{ row: null, values }] : []));
}

export function removeRow(table: string, row: number): Promise<unknown> {
  return make("Deleting it", { removeRow: { sheet: table, row } });
}

/** A row that has a name takes more with it than its form shows. */
export function askToRemove(name: string, table: string, row: number): void {
  const actions = [{ label: "Delete", act: () => void removeRow(table, row) }, closeAction("Keep it")];
  prompt({ title: `Delete ${name} from every map, with any rules about it?`, actions });
}

export async function addLevel(): Promise<void> {
  const changed = await make("Adding a level", { addLevel: {} }, { game: "restarted", mustWork: true });
  if (changed?.sheet) await showSheet(changed.sheet);
}

export async function renameSheet(old: string, name: string): Promise<void> {
  const changed = await make("Renaming", { renameSheet: { sheet: old, name } }, { game: "restarted", mustWork: true });
  if (changed?.sheet) await showSheet(changed.sheet);
  // A level's new name is its title, in A1.
  if (changed?.sheet === old) goTo({ row: 0, col: 0 });
}

export function removeSheet(name: string): Promise<unknown> {
  const refusal = `${name} was not deleted`;
  return make(`Deleting ${name}`, { removeSheet: { sheet: name } }, { game: "restarted", mustWork: true, refusal });
}

/** Shows a map's heights sheet, adding it if it is missing. */
export async function showHeights(map: string, name: string): Promise<void> {
  if (!sheetCalled(name)) await make("Adding the heights", { heights: { sheet: map } });
  const found = sheetCalled(name);
  if (found) await showSheet(found);
}

/** Shows TEXTURES, with a picture selected and as large as fits. */
export async function showPicture(number: number | null | undefined): Promise<void> {
  const textures = sheetCalled("TEXTURES");
  if (!number || !textures) return;
  await showSheet(textures);
  const [side, perRow] = sheet.value?.view.pictures ?? [];
  if (!side || !perRow) return;
  const first = { row: Math.floor((number - 1) / perRow) * side, col: ((number - 1) % perRow) * side };
  // The grid scrolls to its start when it first draws a sheet.
  await new Promise(requestAnimationFrame);
  const room = document.querySelector(".grid");
  const fitting = ZOOMS.findLast(
    (zoom) => zoom * (side + 2) <= Math.min(room?.clientWidth ?? 0, room?.clientHeight ?? 0),
  );
  batch(() => {
    zoom.value = fitting ?? zoom.value;
    select(first);
    select({ row: first.row + side - 1, col: first.col + side - 1 }, true);
    scrollTarget.value = selection.value;
  });
  focusGrid();
}

/** Copies a brush's art to TEXTURES if it is missing, and shows it there. */
export async function paintBrush(brush: number): Promise<void> {
  const shown = sheet.value?.view;
  if (shown?.role === "tiles") return showPicture(shown.brushes[brush]?.picture);
  await showPicture((await make("Copying the picture", { ownPicture: { sheet: shownSheetName(), brush } }))?.picture);
}

/** `cell` is the table, the row and the column that are to use it. */
export async function addPicture(original: number | null, cell: [string, number, string] | null): Promise<void> {
  await showPicture((await make("Adding a picture", { addPicture: { original, cell } }))?.picture);
}
