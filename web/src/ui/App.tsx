// The root component, and the page-wide event handlers.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { engineQueue, work } from "../state/workspace";
import { droppedFiles } from "../state/files";
import { openFiles } from "../state/intake";
import { showError } from "../state/notices";
import { redoStack, undoStack } from "../state/history";
import { isLessonShown } from "../state/quiz";
import { isLessonStep, redo, settledWork, undo } from "../state/steps";
import { unsaved } from "../state/storage";
import { openDialogs } from "./Dialog";
import { Header } from "./Header";
import { Help } from "./Help";
import { Start } from "./Start";
import { Lesson } from "./Lesson";
import { Notices } from "./Notices";
import { Panels } from "./Panels";
import { Prompts } from "./Prompts";
import { Screen } from "./Screen";
import { SheetPane } from "./SheetPane";

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const target = event.target instanceof Element ? event.target : document.body;
  // The questions are part of the work, so their dialog uses the work's undo. So does a form's field, until it is typed in.
  const isOfWork = target.closest(".lesson-dialog, [data-untouched]");
  const hasOwnUndo = target.matches("input[type=text], textarea, dialog *") && !isOfWork;
  if (!(event.ctrlKey || event.metaKey) || hasOwnUndo || !["z", "y"].includes(key)) return;
  event.preventDefault();
  const [act, stack] = key === "y" || event.shiftKey ? [redo, redoStack] : [undo, undoStack];
  if (!isLessonShown.value) return void act();
  // A step that is still on its way is not on the stack yet.
  void settledWork().then(() => (isLessonStep(stack.value.at(-1)) ? act() : undefined));
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  if (unsaved.value.size > 0 || !engineQueue.isIdle) event.preventDefault();
}

export function App(): JSX.Element {
  const isDraggedOver = useSignal(false);
  useSignalEffect(() => {
    document.title = work.value ? `${work.value.name} · sheetcast` : "sheetcast";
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
      droppedFiles(event.dataTransfer).then(
        (files) => openFiles(files),
        (error) => showError("Could not read what was dropped", error),
      );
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
      <Start />
      <Help />
      <Lesson />
      <Prompts />
      {openDialogs.value.length === 0 && <Notices />}
      {isDraggedOver.value && (
        <div class="drop">
          <strong>Drop to open</strong>
          <span>Your files stay on this machine.</span>
        </div>
      )}
    </>
  );
}
