// Whether the game can be won, and what else looks like a mistake.

import type { JSX } from "preact";
import type { Outcome, Report } from "../engine/protocol";
import { isJudging, isWayShown, verdict } from "../state/verdict";
import { NoteText } from "./Problems";

const WORDS: Record<Outcome, string> = {
  won: "✓ This game can be won.",
  fights: "The way is open, for a player who wins the fights. Our try lost one.",
  endless: "There is no way to win yet. Give the last level an exit or a trophy, or add a rule that wins.",
  notWon: "",
};

export function VerdictBar({ report }: { report: Report }): JSX.Element {
  const found = verdict.value;
  return (
    <div class={`verdict ${found?.outcome ?? ""}`} aria-busy={isJudging.value}>
      <div role="status">
        {found ? WORDS[found.outcome] : isJudging.value && "Looking for a way to win…"}
        {[...(found?.notes ?? []), ...report.warnings].map((note) => (
          <p class="warning">
            <NoteText note={note} />.
          </p>
        ))}
      </div>
      {found && found.way.length > 1 && found.outcome !== "endless" && (
        <label>
          <input type="checkbox" checked={isWayShown.value} onChange={() => (isWayShown.value = !isWayShown.value)} />{" "}
          {found.outcome === "won" ? "Show the way" : "Show how far we got"}
        </label>
      )}
    </div>
  );
}
