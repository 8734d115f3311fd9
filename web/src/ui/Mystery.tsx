// The form that makes a mystery picture.

import { effect, useSignalEffect } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { QuizRow } from "../engine/protocol";
import { pastedCells } from "../sheet/clipboard";
import { drawFrame } from "../sheet/colours";
import { work } from "../state/desk";
import { isMaking } from "../state/exporting";
import { pickFiles } from "../state/files";
import {
  cellsAcross,
  mysteryMade,
  mysteryPicture,
  mysteryTroubles,
  openQuiz,
  pasteTable,
  showMysteryPicture,
  takeMystery,
} from "../state/mystery";
import { openFiles } from "../state/opening";
import { isMysteryShown, quizNotes, quizRows, setCells, setRows } from "../state/quiz";
import { Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";
import { Message, TroubleList } from "./Troubles";

const COLUMNS = ["Question", "Answer"];
const EXAMPLE: QuizRow = ["What is 7 × 8?", "56|fifty-six"];
/** An empty table shows this many rows, so that it looks like one. */
const LEAST_ROWS = 6;

function PictureChoice(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    void [work.value, cellsAcross.value];
    void showMysteryPicture();
  });
  useLayoutEffect(
    () =>
      effect(() => {
        if (mysteryPicture.value && canvas.current) drawFrame(canvas.current, mysteryPicture.value);
      }),
    [],
  );
  return (
    <div class="mystery-picture">
      <canvas ref={canvas} role="img" aria-label="The finished picture" />
      <button onClick={() => void pickFiles("", false).then(openFiles)}>
        <Icon name="open" />
        Choose a picture…
      </button>
      <label class="row">
        Cells across
        <input
          type="number"
          min={1}
          placeholder={String(mysteryPicture.value?.width ?? "")}
          value={cellsAcross.value}
          onChange={(event) => (cellsAcross.value = event.currentTarget.value)}
        />
      </label>
    </div>
  );
}

function Field({ row, col }: { row: number; col: number }): JSX.Element {
  const paste = (event: ClipboardEvent): void => {
    const cells = event.clipboardData ? pastedCells(event.clipboardData) : [];
    if (cells.length <= 1) return;
    event.preventDefault();
    if (cells.every((cell) => cell.col === 0)) setCells(row, col, cells);
    else void pasteTable(row, event.clipboardData?.getData("text/plain") ?? "", cells);
  };
  const goOn = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Enter" || event.isComposing) return;
    const fields = [...(event.currentTarget.closest(".quiz")?.querySelectorAll("input") ?? [])];
    fields[fields.indexOf(event.currentTarget) + 1]?.focus();
  };
  return (
    <input
      type="text"
      autocomplete="off"
      aria-label={`${COLUMNS[col]} ${row + 1}`}
      placeholder={row === 0 ? EXAMPLE[col] : ""}
      value={quizRows.value[row]?.[col] ?? ""}
      onInput={(event) =>
        setCells(row, col, [{ row: 0, col: 0, ink: { text: event.currentTarget.value, fill: null } }])
      }
      onPaste={paste}
      onKeyDown={goOn}
    />
  );
}

function Questions(): JSX.Element {
  const count = Math.max(LEAST_ROWS, quizRows.value.length + 1);
  const remove = (row: number): void => setRows(quizRows.value.filter((_, index) => index !== row));
  return (
    <div class="mystery-questions">
      <div class="quiz">
        <span />
        {COLUMNS.map((name) => (
          <strong>{name}</strong>
        ))}
        <span />
        {Array.from({ length: count }, (_, row) => (
          <>
            <span class="faint">{row + 1}</span>
            <Field row={row} col={0} />
            <Field row={row} col={1} />
            <span class="remover">
              {row < quizRows.value.length && (
                <IconButton icon="bin" label={`Remove question ${row + 1}`} isSkipped onClick={() => remove(row)} />
              )}
            </span>
          </>
        ))}
      </div>
      <div class="row">
        <button onClick={() => void openQuiz()}>
          <Icon name="open" />
          Open a table…
        </button>
        <button
          class="quiet"
          disabled={quizRows.value.length === 0}
          onClick={() => confirm("Remove all the questions?") && setRows([])}
        >
          Clear
        </button>
        <small class="faint">Or paste two columns. Put | between answers that are all right.</small>
      </div>
    </div>
  );
}

export function Mystery(): JSX.Element | null {
  if (!isMysteryShown.value || !work.value) return null;
  const isEmpty = quizRows.value.length === 0;
  const take = (product: "lesson" | "key"): void => void (isMaking.value || takeMystery(product));
  const close = (): void => void (isMysteryShown.value = false);
  return (
    <Dialog title="Mystery picture" onClose={close}>
      <p class="faint">Pupils type their answers in a spreadsheet, and each right one reveals more of the picture.</p>
      <div class="mystery">
        <Questions />
        <PictureChoice />
      </div>
      {mysteryTroubles.value.length > 0 && (
        <div role="alert" class="problems">
          <TroubleList troubles={mysteryTroubles.value} onAct={close} />
        </div>
      )}
      <div role="status" class="faint">
        {quizNotes.value.map((note) => (
          <p>
            <Message text={note} onAct={close} />.
          </p>
        ))}
        {mysteryMade.value && <p>Downloaded {mysteryMade.value}.</p>}
      </div>
      <div class="row end">
        <button class="primary" disabled={isEmpty} onClick={() => take("lesson")}>
          <Icon name="download" />
          Lesson for pupils
        </button>
        <button disabled={isEmpty} onClick={() => take("key")}>
          <Icon name="download" />
          Teacher's key
        </button>
      </div>
    </Dialog>
  );
}
