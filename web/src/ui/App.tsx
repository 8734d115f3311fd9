// The whole page, and the events that belong to no one part of it.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { work } from "../state/desk";
import { unread } from "../state/editing";
import { droppedFiles } from "../state/files";
import { redo, undo } from "../state/history";
import { complain } from "../state/notices";
import { openFiles } from "../state/opening";
import { hasUnsavedWork } from "../state/storage";
import { titleOf } from "../state/work";
import { Header } from "./Header";
import { Mystery } from "./Mystery";
import { Notices } from "./Notices";
import { Panels } from "./Panels";
import { Screen } from "./Screen";
import { SheetPane } from "./SheetPane";

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const hasOwnUndo = event.target instanceof Element && event.target.matches("input[type=text], dialog *");
  if (!(event.ctrlKey || event.metaKey) || hasOwnUndo || !["z", "y"].includes(key)) return;
  event.preventDefault();
  void (key === "y" || event.shiftKey ? redo() : undo());
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  if (hasUnsavedWork() || unread.value.size > 0) event.preventDefault();
}

export function App(): JSX.Element {
  const isDraggedOver = useSignal(false);
  useSignalEffect(() => {
    document.title = work.value ? `${titleOf(work.value)} · sheetcast` : "sheetcast";
  });
  useEffect(() => {
    addEventListener("keydown", undoOrRedo);
    addEventListener("beforeunload", warnOfLoss);
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isDraggedOver.value = true;
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) isDraggedOver.value = false;
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isDraggedOver.value = false;
      droppedFiles(event.dataTransfer).then(openFiles, (error) => complain("Could not read what was dropped", error));
    });
  }, []);
  return (
    <>
      <Header />
      {work.value ? (
        <main>
          <SheetPane />
          <Screen />
          <Panels />
        </main>
      ) : (
        <p class="starting">Starting…</p>
      )}
      <Mystery />
      <Notices />
      {isDraggedOver.value && (
        <div class="drop">
          <strong>Drop to open</strong>
          <span>Your files stay on this machine.</span>
        </div>
      )}
    </>
  );
}
