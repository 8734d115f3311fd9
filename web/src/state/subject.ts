// The table row that the form beside the sheet shows.

import { effect, signal } from "@preact/signals";
import type { Form } from "../engine/protocol";
import type { Place } from "../sheet/places";
import type { Sheet } from "../sheet/sheet";
import { cursor, shownName, tool } from "./selection";
import { engineQueue, liveEngine, report, sheet, slot } from "./workspace";

export interface Subject {
  table: string;
  row: number;
}

export const subject = signal<Subject | null>(null);
/** The cursor's place when the form was closed. It opens again once the cursor moves. */
export const closedAt = signal<Place | null>(null);

function subjectAt(shown: Sheet, place: Place): Subject | null {
  const { table, name, role } = shown.view;
  if (table) return table === "RULES" ? null : { table: name, row: place.row };
  const sprite = shown.spriteAt(place);
  if (sprite) return { table: "SPRITES", row: sprite.row };
  // A form for each wall that is drawn would be in the way.
  const isAnyCell = role === "map" && tool.value === "select" && shown.isRead(place);
  const row = (isAnyCell ? shown.brushOf(shown.lookAt(place)) : shown.thingAt(place))?.row ?? null;
  return row === null ? null : { table: "LEGEND", row };
}

// A map opens with the cursor in its corner, which nobody has asked about.
effect(() => {
  void [slot.value, shownName.value];
  closedAt.value = sheet.peek()?.isDrawing ? cursor.peek() : null;
});

let lastPlace: Place | undefined;
effect(() => {
  const [shown, place, old] = [sheet.value, cursor.value, subject.peek()];
  const found = shown && closedAt.value !== place ? subjectAt(shown, place) : null;
  // While a row has a mistake it may be on no map, and its form is where to mend that.
  const isBeingMended = !found && place === lastPlace && closedAt.value !== place && report.peek()?.problems.length;
  lastPlace = place;
  if (!isBeingMended && (found?.table !== old?.table || found?.row !== old?.row)) subject.value = found;
});

/** Null if the sheet holds no table of a game's. */
export function formOf(table: string, row: number | null): Promise<Form | null> {
  const asked = engineQueue.add(() => liveEngine().ask("form", { sheet: table, row }));
  // The report has any error.
  return asked.then(
    ({ done }) => done,
    () => null,
  );
}
