// The reading: what the input was taken for. Once fixed, it changes only when the user changes a setting of it.

import type { Engine } from "../engine/engine";
import type { Flags, Report } from "../engine/protocol";
import { load } from "./workspace";
import type { Work } from "./work";

/** With another of these the input is other cells, of which nothing is known yet. */
const PLACE_SETTINGS = ["as", "sheet", "range", "level", "up"];

export function isReadingSetting(name: string, report: Report | null): boolean {
  return report?.settings.some((setting) => setting.name === name && setting.group === "Reading") ?? false;
}

/** The engine must have just read this work. While it has a problem, there is nothing to fix. */
export async function withFixedReading(work: Work, engine: Engine): Promise<Work> {
  const { done } = await engine.ask("fixReading", {});
  return done ? { ...work, reading: done } : work;
}

/** Fixes the reading anew, for work in which these settings of it have just changed. An empty one is to be guessed. */
export async function withCorrectedReading(work: Work, changed: Flags, engine: Engine): Promise<Work> {
  const isGuessedAfresh = Object.entries(changed).some(([name, value]) => !value || PLACE_SETTINGS.includes(name));
  const rest = Object.entries(work.reading ?? {}).filter(([name]) => !(name in changed));
  const released = { ...work, reading: isGuessedAfresh || !work.reading ? null : Object.fromEntries(rest) };
  await load(engine, released);
  return withFixedReading(released, engine);
}

/** The settings of the reading whose values differ, as they are in the second report. */
export function changesBetween(old: Report | null, next: Report): Flags {
  const before = new Map(old?.settings.map(({ name, value }) => [name, value]));
  const changed = next.settings.filter(({ name, group, value }) => group === "Reading" && value !== before.get(name));
  return Object.fromEntries(changed.map(({ name, value }) => [name, value ?? ""]));
}
