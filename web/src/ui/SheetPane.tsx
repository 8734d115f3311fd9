// The sheet, with its tools above it and its tabs below.

import type { JSX } from "preact";
import { kind, report, sheet, work } from "../state/desk";
import { turnIntoCells } from "../state/exporting";
import { showSheet } from "../state/settings";
import { titleOf } from "../state/work";
import { Brushes } from "./Brushes";
import { CellBar } from "./CellBar";
import { Grid } from "./Grid";
import { PlanView } from "./PlanView";
import { Tabs } from "./Tabs";
import { Toolbar } from "./Toolbar";
import { TroubleList } from "./Troubles";

function NoCells(): JSX.Element {
  if (report.value?.sheets.length !== 0 || !report.value.hasPicture) return <div class="no-cells" />;
  return (
    <div class="no-cells">
      <p>
        <strong>{work.value?.input}</strong> is {kind.value === "life" ? "a Life pattern" : "a picture"}, and has no
        cells of its own.
      </p>
      <button class="primary" onClick={() => void turnIntoCells()}>
        Turn it into cells to draw on
      </button>
    </div>
  );
}

export function SheetPane(): JSX.Element {
  const problems = report.value?.problems ?? [];
  const tabs = (report.value?.sheets ?? []).map(({ name }) => ({
    name,
    label: name || (work.value ? titleOf(work.value) : ""),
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
        {problems.length > 0 && <TroubleList troubles={problems} isOfOpenWork />}
      </div>
      {tabs.length > 0 && (
        <Tabs label="Sheets" class="sheet-tabs" tabs={tabs} chosen={shown?.view.name} onChoose={showSheet} />
      )}
    </section>
  );
}
