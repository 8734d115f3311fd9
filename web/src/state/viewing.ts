// Which sheet and which level are in view. Neither is a part of the work.

import { Sheet } from "../sheet/sheet";
import { currentViewState, updateView, playState, read, report, sheet, show, viewedLevel } from "./workspace";
import { notify } from "./notices";

/** The level to show beside a sheet: null for the first level, and undefined if the sheet belongs to no level. */
export function levelOf(sheetName: string): string | null | undefined {
  const levels = report.value?.sheets.filter((tab) => tab.isLevel).map((tab) => tab.name) ?? [];
  const [first, name] = [report.value?.sheet ?? "", sheetName.replace(/ heights$/i, "")];
  if (!levels.includes(name) || !levels.includes(first)) return undefined;
  return name === first ? null : name;
}

/** Showing another level's sheet also switches the picture to that level, unless a game is in progress. */
export function showSheet(name: string): Promise<void> {
  return updateView("Showing the sheet", async (work, engine) => {
    const level = levelOf(name);
    const isOtherLevel = level !== undefined && level !== viewedLevel.value;
    if (isOtherLevel && playState.value === "unplayed") {
      return show(await read(engine, work, { ...currentViewState(), sheetName: name, level }));
    }
    if (isOtherLevel) notify("Your game goes on. Start again, under the picture, to play this level.");
    const { done, bytes } = await engine.ask("show", { sheet: name });
    sheet.value = new Sheet(done, bytes);
  });
}
