// The reading is the library's guesses about the input. Once fixed, only a Reading setting changes it.

import type { Engine } from "../engine/engine";
import type { Flags, Report } from "../engine/protocol";
import { load } from "./workspace";
import type { Work } from "./work";

/** Changing one of these selects other cells, so everything must be guessed again. */
const PLACE_SETTINGS = ["as", "sheet", "range", "map-ranges", "level", "up"];

export function isReadingSetting(name: string, report: Report | null): boolean {
  return report?.settings.some((setting) => setting.name === name && setting.group === "Reading") ?? false;
}

/** The engine must have just read this work. Work with an error is returned unchanged. */
export async function withFixedReading(work: Work, engine: Engine): Promise<Work> {
  const { done } = await engine.ask("fixReading", {});
  if (!done) return work;
  return JSON.stringify(done) === JSON.stringify(work.reading) ? work : { ...work, reading: done };
}

/** Fixes the reading again after these Reading settings changed. An empty value means guess. */
export async function withCorrectedReading(work: Work, changed: Flags, engine: Engine): Promise<Work> {
  const isGuessedAfresh = Object.entries(changed).some(([name, value]) => !value || PLACE_SETTINGS.includes(name));
  const rest = Object.entries(work.reading ?? {}).filter(([name]) => !(name in changed));
  const released = { ...work, reading: isGuessedAfresh || !work.reading ? null : Object.fromEntries(rest) };
  await load(engine, released);
  return withFixedReading(released, engine);
}

/** The Reading settings that differ between two reports, with their values in `next`. */
export function changesBetween(old: Report | null, next: Report): Flags {
  const before = new Map(old?.settings.map(({ name, value }) => [name, value]));
  const changed = next.settings.filter(({ name, group, value }) => group === "Reading" && value !== before.get(name));
  return Object.fromEntries(changed.map(({ name, value }) => [name, value ?? ""]));
}
