// The form that makes a lesson.

import { effect } from "@preact/signals";
import type { JSX, RefCallback } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LessonOptions } from "../engine/protocol";
import { drawFrame } from "../sheet/colours";
import { hasOwnQuestions, slot, work } from "../state/workspace";
import {
  choosePicture,
  downloadLesson,
  editEscapeRoom,
  lessonMade,
  lessonProblems,
  lessonSheet,
  mysteryPicture,
  openPupils,
  pupilCount,
  setLessonOptions,
  setLessonSize,
  showMysteryPicture,
} from "../state/lesson";
import { isLessonShown, lessonKind, questions, quizNotes, type LessonKind } from "../state/quiz";
import type { Work } from "../state/work";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { NoteText, ProblemList } from "./Problems";
import { Questions } from "./Questions";
import { SheetPreview } from "./SheetPreview";
import { Tabs } from "./Tabs";

const KINDS: Record<LessonKind, [label: string, about: string]> = {
  lesson: [
    "Mystery picture",
    "Pupils type their answers in a spreadsheet, and each right one reveals more of the picture.",
  ],
  numbers: ["Colour by number", "A page to print and colour. With questions, their answers choose the colours."],
  escape: ["Escape room", "A 3D game in a spreadsheet, with a locked door for each question."],
  sealed: ["This game", "The open game, with the questions that its doors and things ask."],
};

function PictureChoice({ of, isChart }: { of: Work; isChart: boolean }): JSX.Element {
  const { name, files, flags, reading, strokes, lessonSize } = of;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => void showMysteryPicture(), [files, flags, reading, strokes, lessonSize]);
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
    <div class="lesson-picture">
      <canvas
        ref={canvas}
        role="img"
        aria-label={isChart ? "The picture, before its crayons are chosen" : "The finished picture"}
      />
      <small class="faint">
        {isChart
          ? "The chart has the nearest crayons to these colours."
          : `These questions belong to “${name}”. Another picture gets a copy of them.`}{" "}
        <button class="link" onClick={() => (isLessonShown.value = false)}>
          Crop it or draw on it
        </button>
      </small>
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
          placeholder={isChart ? "to fit" : String(mysteryPicture.value?.width ?? "")}
          defaultValue={lessonSize}
          onChange={(event) => void resize(event.currentTarget)}
        />
      </label>
    </div>
  );
}

type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** A box is set only when its option changes, as by an undo, so that a redraw leaves what is being typed. */
function useOption(
  lesson: LessonOptions,
  name: keyof LessonOptions,
): { ref: RefCallback<TextBox>; onChange: (event: Event) => void } {
  const ref = useCallback(
    (box: TextBox | null) => void (box && (box.value = lesson[name])),
    [slot.value.id, lesson[name]],
  );
  return { ref, onChange: (event) => void setLessonOptions({ [name]: (event.currentTarget as TextBox).value }) };
}

function Options({ of: lesson, kind }: { of: LessonOptions; kind: LessonKind }): JSX.Element {
  const [title, pick] = [useOption(lesson, "title"), useOption(lesson, "pick")];
  const [seed, pupils] = [useOption(lesson, "seed"), useOption(lesson, "pupils")];
  const count = pupilCount(lesson);
  return (
    <div class="lesson-options">
      <div class="row">
        {kind !== "sealed" && (
          <>
            <input type="text" aria-label="Title" placeholder="A title" {...title} />
            <label title="With templates, this may be more than the questions that you have written">
              Ask <input type="number" min={1} aria-label="How many to ask" placeholder="all" {...pick} />
            </label>
          </>
        )}
        <label title="Another number gives other numbers and another order">
          Version <input type="number" min={0} {...seed} />
        </label>
      </div>
      <details open={kind === "sealed" || undefined}>
        <summary>
          A file for each pupil <span class="faint">{count > 0 && `${count} ${count === 1 ? "name" : "names"}`}</span>
        </summary>
        <div class="row">
          <textarea rows={3} aria-label="The pupils' names" placeholder="A name on each line" {...pupils} />
          <button onClick={() => void openPupils()}>
            <Icon name="open" />
            Open a class list…
          </button>
        </div>
        <small class="faint">Each gets numbers and an order of their own, in one zip. The key is not in it.</small>
      </details>
    </div>
  );
}

export function Lesson(): JSX.Element | null {
  if (!isLessonShown.value || !work.value) return null;
  const close = (): void => void (isLessonShown.value = false);
  const kinds = (Object.keys(KINDS) as LessonKind[]).filter((each) => each !== "sealed" || hasOwnQuestions.value);
  const [kind, current] = [lessonKind.value, work.value];
  const isForClass = pupilCount(work.value.lesson) > 0;
  const isReady = questions.value.length > 0 || kind === "numbers" || kind === "sealed";
  return (
    <Dialog title="A lesson" class="lesson-dialog" onClose={close}>
      <div class="row">
        <Tabs
          label="Kind of lesson"
          class="switch"
          tabs={kinds.map((name) => ({ name, label: KINDS[name][0] }))}
          chosen={kind}
          onChoose={(name) => (lessonKind.value = name)}
        />
        <p class="faint">{KINDS[kind][1]}</p>
      </div>
      <div class="lesson">
        <div class="lesson-questions">
          {kind !== "sealed" && <Questions />}
          <Options of={work.value.lesson} kind={kind} />
        </div>
        <div class="lesson-side">
          {isReady ? (
            <SheetPreview
              key={kind}
              label="What a pupil gets"
              find={(engine) => lessonSheet(current, kind, engine)}
              inputs={[current]}
            />
          ) : (
            <p class="sheet-preview faint">Type a question and its answer, to see the lesson here.</p>
          )}
          {(kind === "lesson" || kind === "numbers") && <PictureChoice of={current} isChart={kind === "numbers"} />}
        </div>
      </div>
      {lessonProblems.value.length > 0 && (
        <div role="alert" class="problems">
          <ProblemList problems={lessonProblems.value} onAct={close} />
        </div>
      )}
      <div role="status" class="faint">
        {quizNotes.value.map((note) => (
          <p>
            <NoteText note={note} onAct={close} />.
          </p>
        ))}
        {lessonMade.value.length > 0 && <p>Downloaded {lessonMade.value.join(" and ")}.</p>}
      </div>
      <div class="row end">
        <button class="primary" disabled={!isReady} onClick={() => void downloadLesson(false)}>
          <Icon name="download" />
          {isForClass ? "Lessons for the class" : "Lesson for pupils"}
        </button>
        {(kind === "lesson" || isForClass) && (
          <button disabled={!isReady} onClick={() => void downloadLesson(true)}>
            <Icon name="download" />
            Teacher's key
          </button>
        )}
        {kind === "escape" && (
          <button disabled={!isReady} onClick={() => void editEscapeRoom()}>
            <Icon name="play" />
            Play it and edit it
          </button>
        )}
      </div>
    </Dialog>
  );
}
