// The three panels under the picture.

import type { JSX } from "preact";
import { report } from "../state/workspace";
import { panel, type Panel } from "../state/settings";
import { ReadPanel } from "./ReadPanel";
import { SettingsPanel } from "./SettingsPanel";
import { Tabs } from "./Tabs";
import { DownloadPanel } from "./DownloadPanel";

const PANELS = { take: DownloadPanel, settings: SettingsPanel, read: ReadPanel };

export function Panels(): JSX.Element | null {
  const current = report.value;
  if (!current) return null;
  const hasNotes = current.warnings.length + current.notes.length + current.otherReadings.length > 0;
  const tabs: { name: Panel; label: string; hasProblem?: boolean }[] = [
    { name: "take", label: "Take away" },
    { name: "settings", label: "Settings" },
    { name: "read", label: "What was read", hasProblem: hasNotes },
  ];
  const FrameInfo = PANELS[panel.value];
  return (
    <section class="card panels" aria-label="Files and settings">
      <Tabs
        label="Panels"
        class="panel-tabs"
        tabs={tabs}
        chosen={panel.value}
        onChoose={(name) => (panel.value = name)}
      />
      <div
        role="tabpanel"
        class="panel"
        aria-label={tabs.find((tab) => tab.name === panel.value)?.label}
        key={panel.value}
      >
        <FrameInfo report={current} />
      </div>
    </section>
  );
}
