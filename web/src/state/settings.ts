// Changes to settings.

import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Flags } from "../engine/protocol";
import { report } from "./workspace";
import { isReadingSetting, withCorrectedReading, withFixedReading } from "./reading";
import { tryStep, step } from "./steps";
import { withFrames } from "./video";
import { withFlags, withInput, type Work } from "./work";

export type Panel = "take" | "settings" | "read";

/** These set where the game starts, so changing one restarts the game. */
const STARTING_SETTINGS = ["pos", "heading", "level", "sheet", "range", "map-ranges", "as", "start"];
/** After changing one of these, the input may be unreadable until others are set, so errors do not reject it. */
const MAY_NEED_MORE_SETTINGS = ["as", "sheet"];
/** Lists of guesses, in which the first item that fits counts. */
const LIST_SETTINGS = ["symbol-meanings", "map-ranges"];
/** Changing one of these decodes a video again. */
const VIDEO_SETTINGS = ["size", "fps"];

export const panel = signal<Panel>("take");
/** The setting to focus, after the user clicks its link in a message. */
export const focusedSetting = signal<string | null>(null);

export function focusSetting(name: string): void {
  panel.value = "settings";
  focusedSetting.value = name;
}

/** The library writes the setting to CONFIG if it belongs there. The engine must have just read this work. */
export async function withSetting(work: Work, name: string, value: string, engine: Engine): Promise<Work> {
  const { bytes } = await engine.ask("change", { change: { setting: { name, value } } });
  return bytes.length > 0
    ? withFlags(withInput(work, bytes), { [name]: "" })
    : withFlags(work, { [name]: value.trim() });
}

/** The first items that are typed in a list join the guessed ones, or every other level would lose its reading. */
async function withLockedItems(work: Work, name: string, typed: string, engine: Engine): Promise<string> {
  const isSet = report.value?.settings.some((setting) => setting.name === name && setting.value !== null);
  if (!LIST_SETTINGS.includes(name) || isSet || ["", "none"].includes(typed.trim())) return typed;
  const locked = (await withFixedReading(work, engine)).reading?.[name];
  return locked && locked !== "none" ? `${typed}, ${locked}` : typed;
}

/** An empty value resets the setting to its default. */
export function setSetting(name: string, typed: string): Promise<void> {
  return step("Changing the setting", async (work, engine) => {
    const old = report.value;
    const value = await withLockedItems(work, name, typed, engine);
    let next = await withSetting(work, name, value, engine);
    if (VIDEO_SETTINGS.includes(name)) next = await withFrames(next, engine);
    if (isReadingSetting(name, old)) next = await withCorrectedReading(next, { [name]: value.trim() }, engine);
    const wasValid = old?.problems.length === 0;
    const isForDownloads = wasValid && !old.settings.find((setting) => setting.name === name)?.changesPicture;
    const isKept = isForDownloads && next.files === work.files && next.reading === work.reading;
    return {
      work: next,
      game: STARTING_SETTINGS.includes(name) ? "restarted" : isKept ? "kept" : undefined,
      rejects: () => wasValid && !MAY_NEED_MORE_SETTINGS.includes(name),
    };
  });
}

/** Reads the same files another way. */
export function readWith(flags: Flags): Promise<void> {
  return tryStep("Reading", async (work, engine) => ({
    work: await withCorrectedReading(withFlags(work, flags), flags, engine),
    game: "restarted",
  }));
}

/** Clears the fixed reading and the `chosen` settings, so that the library guesses again. */
export function guessAgain(chosen: string[]): Promise<void> {
  const cleared = Object.fromEntries(chosen.map((name) => [name, ""]));
  return tryStep("Reading", (work) => ({ work: { ...withFlags(work, cleared), reading: null }, game: "restarted" }));
}
