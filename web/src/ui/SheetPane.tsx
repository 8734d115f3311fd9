// The sheet, with its tools above it and its tabs below.

import type { JSX } from "preact";
import type { Report } from "../engine/protocol";
import { hasPicture, report, sheet, work } from "../state/workspace";
import { turnIntoCells } from "../state/exporting";
import { readWith } from "../state/settings";
import { showSheet } from "../state/viewing";
import { inputName } from "../state/work";
import { Brushes } from "./Brushes";
import { CellBar } from "./CellBar";
import { Grid } from "./Grid";
import { PlanView } from "./PlanView";
import { Tabs } from "./Tabs";
import { Toolbar } from "./Toolbar";
import { ProblemList } from "./Problems";

function NoCells(): JSX.Element {
  if (report.value?.sheets.length !== 0 || !hasPicture.value) return <div class="no-cells" />;
  return (
    <div class="no-cells">
      <p>
        <strong>{work.value && inputName(work.value)}</strong> has no cells of its own.
      </p>
      <button class="primary" onClick={() => void turnIntoCells()}>
        Turn it into cells to draw on
      </button>
    </div>
  );
}

/** Buttons for the ranges that an error suggests and, if the file has never rendered, the other input kinds. */
function SuggestedFixes({ report }: { report: Report }): JSX.Element {
  const ranges = (report.problems[0]?.help ?? []).flatMap((part) =>
    typeof part !== "string" && part.kind === "setting" && part.name === "range" && part.value ? [part.value] : [],
  );
  const kinds = hasPicture.value ? [] : (report.settings.find(({ name }) => name === "as")?.choices ?? []);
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
  const problems = report.value?.problems ?? [];
  const tabs = (report.value?.sheets ?? []).map(({ name }) => ({
    name,
    label: name || (work.value?.name ?? ""),
    hasProblem: problems.some((problem) => problem.sheet === name),
  }));
  const shown = sheet.value;
  return (
    <section class="card sheet-pane" aria-label="The sheet">
      <Toolbar />
      {shown?.isDrawing && <Brushes sheet={shown} />}
      {shown && <CellBar />}
      {shown ? (
        <div class="sheet-body">
          <Grid />
          {shown.view.plan && <PlanView plan={shown.view.plan} />}
        </div>
      ) : (
        <NoCells />
      )}
      <div role="alert" class="problems">
        {problems.length > 0 && <ProblemList problems={problems} isForOpenWork />}
        {problems.length > 0 && report.value && <SuggestedFixes report={report.value} />}
      </div>
      {tabs.length > 0 && (
        <Tabs label="Sheets" class="sheet-tabs" tabs={tabs} chosen={shown?.view.name} onChoose={showSheet} />
      )}
    </section>
  );
}
