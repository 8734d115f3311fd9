// The form that makes a mystery picture.

import { effect } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { QuizRow } from "../engine/protocol";
import { pastedCells } from "../sheet/clipboard";
import { drawFrame } from "../sheet/colours";
import { slot, work } from "../state/workspace";
import { redoStack, undoStack } from "../state/history";
import { questionsOfVersion1 } from "../state/migration";
import {
  choosePicture,
  copyQuestions,
  mysteryMade,
  mysteryPicture,
  mysteryProblems,
  openQuiz,
  pasteColumn,
  pasteTable,
  setLessonSize,
  showMysteryPicture,
  downloadMystery,
} from "../state/mystery";
import { countText, isMysteryShown, questions, quizNotes, reviseQuestions, setCells } from "../state/quiz";
import { redo, undo } from "../state/steps";
import type { Work } from "../state/work";
import { Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";
import { NoteText, ProblemList } from "./Problems";
import { useLabels } from "./useLabels";

const COLUMNS = ["Question", "Answer"];
const EXAMPLE: QuizRow = ["What is 7 × 8?", "56|fifty-six"];
/** An empty table shows this many rows, so that it looks like one. */
const MIN_ROWS = 6;
/** No work has this id. */
const VERSION_1_ID = "version 1";

function PictureChoice({ of: { name, files, flags, reading, lessonSize } }: { of: Work }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => void showMysteryPicture(), [files, flags, reading, lessonSize]);
  useLayoutEffect(
    () =>
      effect(() => {
        if (mysteryPicture.value && canvas.current) drawFrame(canvas.current, mysteryPicture.value);
      }),
    [],
  );
  const resize = async (field: HTMLInputElement): Promise<void> => {
    await setLessonSize(field.value);
    field.value = work.value?.lessonSize ?? "";
  };
  return (
    <div class="mystery-picture">
      <canvas ref={canvas} role="img" aria-label="The finished picture" />
      <small class="faint">These questions belong to “{name}”. Another picture gets a copy of them.</small>
      <button onClick={() => void choosePicture()}>
        <Icon name="open" />
        Choose a picture…
      </button>
      <label class="row">
        Cells across
        <input
          key={`${slot.value.id} ${lessonSize}`}
          type="number"
          min={1}
          placeholder={String(mysteryPicture.value?.width ?? "")}
          defaultValue={lessonSize}
          onChange={(event) => void resize(event.currentTarget)}
        />
      </label>
    </div>
  );
}

function Field({ row, col }: { row: number; col: number }): JSX.Element {
  const text = questions.value[row]?.[col] ?? "";
  // Everything typed while a field has the focus is one undo step.
  const gesture = useRef({});
  const paste = (event: ClipboardEvent): void => {
    const cells = event.clipboardData ? pastedCells(event.clipboardData) : [];
    if (cells.length <= 1) return;
    event.preventDefault();
    void (cells.every((cell) => cell.col === 0) ? pasteColumn(row, col, cells) : pasteTable(row, cells));
  };
  const focusNextField = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== "Enter" || event.isComposing || (event.shiftKey && col === 0)) return;
    event.preventDefault();
    const fields = [...(event.currentTarget.closest(".quiz")?.querySelectorAll("textarea") ?? [])];
    fields[fields.indexOf(event.currentTarget) + 1]?.focus();
  };
  const type = (text: string): Promise<void> =>
    setCells(row, col, [{ row: 0, col: 0, ink: { text, fill: null } }], gesture.current);
  // A question with choices has a line for each.
  return (
    <textarea
      rows={text.split("\n").length}
      autocomplete="off"
      aria-label={`${COLUMNS[col]} ${row + 1}`}
      placeholder={row === 0 ? EXAMPLE[col] : ""}
      value={text}
      onFocus={() => (gesture.current = {})}
      onInput={(event) => void type(event.currentTarget.value)}
      onPaste={paste}
      onKeyDown={focusNextField}
    />
  );
}

function OtherQuestions(): JSX.Element | null {
  const others = useLabels()?.filter(({ id, questionCount }) => questionCount && id !== slot.value.id) ?? [];
  const earlier = questionsOfVersion1();
  if (others.length + earlier.length === 0) return null;
  const take = (list: HTMLSelectElement): void => {
    void copyQuestions(list.value === VERSION_1_ID ? null : list.value);
    list.value = "";
  };
  return (
    <select aria-label="Copy the questions of other work" onChange={(event) => take(event.currentTarget)}>
      <option value="">Copy from…</option>
      {others.map(({ id, title, questionCount }) => (
        <option value={id}>
          {title} ({questionCount})
        </option>
      ))}
      {earlier.length > 0 && <option value={VERSION_1_ID}>the earlier page's list ({earlier.length})</option>}
    </select>
  );
}

function Questions(): JSX.Element {
  const rows = questions.value;
  const remove = (row: number): Promise<void> => reviseQuestions((old) => old.filter((_, index) => index !== row));
  return (
    <div class="mystery-questions">
      <div class="quiz">
        <span />
        {COLUMNS.map((name) => (
          <strong>{name}</strong>
        ))}
        <span />
        {Array.from({ length: Math.max(MIN_ROWS, rows.length + 1) }, (_, row) => (
          <>
            <span class="faint">{row + 1}</span>
            <Field row={row} col={0} />
            <Field row={row} col={1} />
            <span class="remover">
              {row < rows.length && (
                <IconButton icon="bin" label={`Remove question ${row + 1}`} skipsTab onClick={() => remove(row)} />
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
        <OtherQuestions />
        <button class="quiet" disabled={rows.length === 0} onClick={() => void reviseQuestions(() => [])}>
          Clear
        </button>
        <IconButton icon="undo" label="Undo" disabled={undoStack.value.length === 0} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={redoStack.value.length === 0} onClick={redo} />
        <strong class="count">{countText(rows)}</strong>
      </div>
      <small class="faint">Or paste two columns. Put | between answers that are all right.</small>
    </div>
  );
}

export function Mystery(): JSX.Element | null {
  if (!isMysteryShown.value || !work.value) return null;
  const isEmpty = questions.value.length === 0;
  const close = (): void => void (isMysteryShown.value = false);
  return (
    <Dialog title="Mystery picture" class="mystery-dialog" onClose={close}>
      <p class="faint">Pupils type their answers in a spreadsheet, and each right one reveals more of the picture.</p>
      <div class="mystery">
        <Questions />
        <PictureChoice of={work.value} />
      </div>
      {mysteryProblems.value.length > 0 && (
        <div role="alert" class="problems">
          <ProblemList problems={mysteryProblems.value} onAct={close} />
        </div>
      )}
      <div role="status" class="faint">
        {quizNotes.value.map((note) => (
          <p>
            <NoteText note={note} onAct={close} />.
          </p>
        ))}
        {mysteryMade.value.length > 0 && <p>Downloaded {mysteryMade.value.join(" and ")}.</p>}
      </div>
      <div class="row end">
        <button class="primary" disabled={isEmpty} onClick={() => void downloadMystery("lesson")}>
          <Icon name="download" />
          Lesson for pupils
        </button>
        <button disabled={isEmpty} onClick={() => void downloadMystery("key")}>
          <Icon name="download" />
          Teacher's key
        </button>
      </div>
    </Dialog>
  );
}
