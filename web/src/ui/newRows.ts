// What a new row of each table starts as. Each already works.

import type { Flags, Words } from "../engine/protocol";
import { cellAddress } from "../sheet/places";
import { picture, report } from "../state/workspace";

/** Null for a table of things, which are added on the map. */
export function newRowOf(table: string, { counters, maps }: Words): Flags | null {
  const numbered = (stem: string, number = 1): string =>
    counters.includes(`${stem}${number}`) ? numbered(stem, number + 1) : `${stem}${number}`;
  if (table === "COUNTERS")
    return { Name: counters.includes("score") ? numbered("points") : "score", Start: "0", Shown: "yes" };
  if (table === "LEVELS") return { Map: maps.at(-1) ?? "MAP", "Floor texture": "grass" };
  if (table === "ROOMS")
    return { Room: `room${report.value?.facts.find(([name]) => name === "rooms")?.[1] ?? ""}`, Floor: "0.2" };
  return null;
}

export function ruleRecipes({ things, items }: Words): [label: string, values: Flags][] {
  const doors = things.filter((name) => /door|gate/.test(name));
  const others = things.filter(
    (name) => !doors.includes(name) && !["floor", "wall", "exit", "item", "sprite", "barrel"].includes(name),
  );
  const pickup =
    others.find((name) => name === "gem") ?? others.find((name) => items.includes(name.replaceAll("_", " ")));
  const lever = others.find((name) => /lever|switch|sign/.test(name)) ?? others[0];
  const player = picture.value?.player;
  const home = player && `${player.sheet}!${cellAddress({ row: Math.floor(player.y), col: Math.floor(player.x) })}`;
  const recipes: [string, Flags | "" | null | undefined][] = [
    ["An empty rule", { When: "use" }],
    ["A greeting", { When: "start", Says: "Welcome!" }],
    ["A time limit", { When: "turn", If: "turn > 100", Then: "lose", Says: "Too slow!" }],
    ["Collect them all", pickup && { When: "turn", If: `count(${pickup}) = 0`, Then: "next level" }],
    ["A score", pickup && { When: "enter", What: pickup, Then: "score = score + 10" }],
    [
      "A switch",
      lever && doors[0] && { When: "use", What: lever, Then: `every ${doors.at(-1)} becomes floor`, Says: "Click!" },
    ],
    ["A teleport", lever && home && { When: "use", What: lever, Then: `go to ${home}` }],
  ];
  return recipes.flatMap(([label, values]) => (values ? [[label, values]] : []));
}
