// The table of a lesson's questions.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";
import type { QuizRow } from "../engine/protocol";
import { pastedCells } from "../sheet/clipboard";
import { slot } from "../state/workspace";
import { redoStack, undoStack } from "../state/history";
import { questionsOfVersion1 } from "../state/migration";
import { copyQuestions, openQuiz, pasteColumn, pasteTable } from "../state/lesson";
import { countText, questions, reviseQuestions, setCells } from "../state/quiz";
import { isLessonStep, redo, undo } from "../state/steps";
import { Icon, IconButton } from "./Icon";
import { useLabels } from "./useLabels";

const COLUMNS = ["Question", "Answer", "Hint"];
const EXAMPLE: QuizRow = ["What is 7 × 8?", "56|fifty-six", "optional"];
/** An empty table shows this many rows, so that it looks like one. */
const MIN_ROWS = 6;
/** No work has this id. */
const VERSION_1_ID = "version 1";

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
    // Enter skips the hint, which few questions have.
    const next = col === 0 ? row * COLUMNS.length + 1 : (row + 1) * COLUMNS.length;
    event.currentTarget.closest(".quiz")?.querySelectorAll("textarea")[next]?.focus();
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

export function Questions(): JSX.Element {
  const rows = questions.value;
  const remove = (row: number): Promise<void> => reviseQuestions((old) => old.filter((_, index) => index !== row));
  return (
    <>
      <div class="quiz">
        <span />
        {COLUMNS.map((name) => (
          <strong>{name}</strong>
        ))}
        <span />
        {Array.from({ length: Math.max(MIN_ROWS, rows.length + 1) }, (_, row) => (
          <>
            <span class="faint">{row + 1}</span>
            {COLUMNS.map((_, col) => (
              <Field row={row} col={col} />
            ))}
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
        <IconButton icon="undo" label="Undo" disabled={!isLessonStep(undoStack.value.at(-1))} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!isLessonStep(redoStack.value.at(-1))} onClick={redo} />
        <strong class="count">{countText(rows)}</strong>
      </div>
      <small class="faint">
        Or paste two columns. Put | between answers that are all right. <code>{"{a=2..9} × {b=2..9}"}</code> with the
        answer <code>{"{a*b}"}</code> draws its own numbers.
      </small>
    </>
  );
}
