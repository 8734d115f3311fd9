// The sheet, with its tools above it and its tabs below.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Report } from "../engine/protocol";
import { hasPicture, isGame, report, sheet } from "../state/workspace";
import { readWith } from "../state/settings";
import { Additions, Brushes } from "./Brushes";
import { CellBar } from "./CellBar";
import { Grid } from "./Grid";
import { Inspector } from "./Inspector";
import { NoCells } from "./NoCells";
import { PlanView } from "./PlanView";
import { ProblemList } from "./Problems";
import { RulesEditor } from "./RulesEditor";
import { SheetTabs } from "./SheetTabs";
import { Toolbar } from "./Toolbar";
import { VerdictBar } from "./VerdictBar";

/** Buttons for the ranges that an error suggests and, if the file has never rendered, the other input kinds. */
function SuggestedFixes({ report }: { report: Report }): JSX.Element {
  const ranges = (report.problems[0]?.help ?? []).flatMap((part) =>
    typeof part !== "string" && part.kind === "setting" && part.name === "range" && part.value ? [part.value] : [],
  );
  // A mistake in one of a game's tables does not put its kind in doubt.
  const isInTable = report.sheets.some(({ name, isTable }) => isTable && name === report.problems[0]?.sheet);
  const kinds = hasPicture.value || isInTable ? [] : (report.settings.find(({ name }) => name === "as")?.choices ?? []);
  return (
    <div class="row ways-out">
      {ranges.map((range) => (
        <button onClick={() => void readWith({ range })}>{range}</button>
      ))}
      {kinds.length > 0 && <span>Or read it as</span>}
      {kinds
        .filter((kind) => kind !== report.kind)
        .map((kind) => (
          <button class="link" onClick={() => void readWith({ as: kind })}>
            {kind}
          </button>
        ))}
    </div>
  );
}

export function SheetPane(): JSX.Element {
  const [read, shown] = [report.value, sheet.value];
  const problems = read?.problems ?? [];
  const areRulesInCells = useSignal(false);
  const isRules = shown?.view.table === "RULES";
  const hasCards = isRules && !areRulesInCells.value;
  return (
    <section class="card sheet-pane" aria-label="The sheet">
      <Toolbar>
        {isRules && (
          <button class="link" onClick={() => (areRulesInCells.value = hasCards)}>
            {hasCards ? "Show the cells" : "Show the rules as cards"}
          </button>
        )}
      </Toolbar>
      {shown?.isDrawing && <Brushes sheet={shown} />}
      {shown?.view.plan && <Additions sheet={shown} />}
      {shown && !hasCards && <CellBar />}
      {!shown && <NoCells />}
      {shown && hasCards && <RulesEditor sheetName={shown.view.name} />}
      {shown && !hasCards && (
        <div class="sheet-body">
          <Grid />
          {shown.view.plan && <PlanView plan={shown.view.plan} />}
          <Inspector />
        </div>
      )}
      <div role="alert" class="problems">
        {problems.length > 0 && <ProblemList problems={problems} isForOpenWork />}
        {problems.length > 0 && read && <SuggestedFixes report={read} />}
      </div>
      {read && isGame.value && problems.length === 0 && <VerdictBar report={read} />}
      {read && <SheetTabs report={read} />}
    </section>
  );
}
