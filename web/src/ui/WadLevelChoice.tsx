// The list of a WAD's levels.

import type { JSX } from "preact";
import type { Report } from "../engine/protocol";
import { readWith } from "../state/settings";
import { work } from "../state/workspace";

export function WadLevelChoice({ report }: { report: Report }): JSX.Element | null {
  if (report.wadLevels.length < 2) return null;
  const chosen = work.value?.flags.level?.toUpperCase() ?? report.wadLevels[0];
  return (
    <select
      aria-label="Level of the WAD"
      value={chosen}
      onChange={(event) => void readWith({ level: event.currentTarget.value })}
    >
      {report.wadLevels.map((name) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
}
