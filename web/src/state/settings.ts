// Changes to settings, and to which sheet is shown.

import { signal } from "@preact/signals";
import type { Flags } from "../engine/protocol";
import { Sheet } from "../sheet/sheet";
import { accept, attempt, change, progress, report, sheet } from "./desk";
import { commit } from "./history";
import { withFrames } from "./video";
import { withFlags, withInput } from "./work";

export type Panel = "take" | "settings" | "read";

/** These say where the game starts, so a change to one must show from there. */
const STARTING_SETTINGS = ["pos", "heading", "level", "sheet", "range", "as", "start"];

/** A video is decoded to suit these. */
const VIDEO_SETTINGS = ["size", "fps"];

export const panel = signal<Panel>("take");
/** The setting that a message has sent the user to. */
export const soughtSetting = signal<string | null>(null);

export function seekSetting(name: string): void {
  panel.value = "settings";
  soughtSetting.value = name;
}

/** The library puts it on the CONFIG sheet if it belongs there. An empty value is the default. */
export function setSetting(name: string, value: string, gesture?: object): Promise<void> {
  return change("Changing the setting", async (work, engine) => {
    const { bytes } = await engine.ask("change", { change: { setting: { name, value } } });
    const isStored = bytes.length > 0;
    if (STARTING_SETTINGS.includes(name)) progress.value = "unplayed";
    const next = withFlags(isStored ? withInput(work, bytes) : work, { [name]: isStored ? "" : value.trim() });
    await commit(VIDEO_SETTINGS.includes(name) ? await withFrames(next, engine) : next, gesture);
  });
}

/** Reads the same files another way. */
export function readWith(flags: Flags): Promise<void> {
  return attempt("Reading", (work) => {
    progress.value = "unplayed";
    return commit(withFlags(work, flags), {}, { sheetName: flags.sheet });
  });
}

/** The picture follows to the sheet of another level. */
export function showSheet(name: string): Promise<void> {
  return attempt("Showing the sheet", async (work, engine) => {
    const levels = report.value?.sheets.filter((tab) => tab.isLevel).map((tab) => tab.name) ?? [];
    const startsOn = report.value?.sheet ?? "";
    if (name !== startsOn && levels.includes(name) && levels.includes(startsOn) && !work.flags.sheet) {
      progress.value = "unplayed";
      return accept(withFlags(work, { level: name }), { sheetName: name });
    }
    const { done, bytes } = await engine.ask("show", { sheet: name });
    sheet.value = new Sheet(done, bytes);
  });
}
