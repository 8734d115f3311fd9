// Whether the game can be won, and what else looks like a mistake.

import type { JSX } from "preact";
import type { Outcome, Report } from "../engine/protocol";
import { isJudging, isWayShown, verdict } from "../state/verdict";
import { fullStop, NoteText } from "./Problems";

const WORDS: Record<Outcome, string> = {
  won: "✓ This game can be won.",
  fights: "The way is open, for a player who wins the fights. Our try lost one.",
  endless: "There is no way to win yet. Give the last level an exit or a trophy, or add a rule that wins.",
  notWon: "",
};

export function VerdictBar({ report }: { report: Report }): JSX.Element {
  const found = verdict.value;
  const isDoubtful = report.warnings.length > 0;
  return (
    <div class={`verdict ${found?.outcome ?? ""} ${isDoubtful ? "doubtful" : ""}`} aria-busy={isJudging.value}>
      <div role="status">
        {isJudging.value && (!found || isDoubtful) ? "Looking for a way to win…" : found && WORDS[found.outcome]}
        {[...(found?.notes ?? []), ...report.warnings].map((note) => (
          <p class="warning">
            <NoteText note={note} />
            {fullStop(note.message)}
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
