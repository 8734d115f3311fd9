// The picture: the live game, or a frame of the sequence.

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawFrame } from "../sheet/colours";
import { hasPicture, kind, report } from "../state/workspace";
import { canPlay, pause, press, release, takesTurns } from "../state/playing";
import { isSequenceShown, sequenceProblems, shownPicture } from "../state/sequence";
import { Asking } from "./Asking";
import { Controls, Scrubber } from "./Controls";
import { Tabs } from "./Tabs";
import { ProblemList } from "./Problems";

/** Keyed by physical position (`event.code`), so that WASD works on any keyboard layout. */
const GAME_KEYS: Record<string, string> = {
  ...Object.fromEntries([..."wasdzcefrnm"].map((letter) => [`Key${letter.toUpperCase()}`, letter])),
  ArrowUp: "w",
  ArrowLeft: "a",
  ArrowDown: "s",
  ArrowRight: "d",
  Enter: "e",
  Space: "f",
};
const LIFE_KEYS: Record<string, string> = { Space: " ", Enter: " ", KeyN: "n", ArrowRight: "n" };

function keyOf(event: KeyboardEvent): string | undefined {
  return (kind.value === "life" ? LIFE_KEYS : GAME_KEYS)[event.code];
}

function onKeyDown(event: KeyboardEvent): void {
  const key = keyOf(event);
  if (event.key === "Escape") pause();
  if (!key || event.ctrlKey || event.metaKey || event.altKey || isSequenceShown.value) return;
  event.preventDefault();
  if (!event.repeat || key === "n" || takesTurns()) press(key);
}

export function Screen(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        if (shownPicture.value && canvas.current) drawFrame(canvas.current, shownPicture.value);
      }),
    [],
  );
  const hasProblems = (report.value?.problems.length ?? 0) > 0;
  const views = [
    { name: false, label: canPlay() ? "Play" : "Picture" },
    { name: true, label: "Sequence" },
  ];
  return (
    <section
      class="card screen"
      aria-label="The picture"
      onFocusOut={(event) => !event.currentTarget.contains(event.relatedTarget as Node) && pause()}
    >
      <div class="glass">
        <canvas
          ref={canvas}
          hidden={!hasPicture.value}
          role={canPlay() ? "application" : "img"}
          aria-label="The live picture"
          aria-describedby="keys"
          tabIndex={0}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => release(keyOf(event) ?? "")}
        />
        {hasProblems && (
          <p class="stale">
            {hasPicture.value
              ? "This is the last picture that worked."
              : "There is no picture until the problem under the sheet is mended."}
          </p>
        )}
      </div>
      {!isSequenceShown.value && <Asking onDone={() => canvas.current?.focus()} />}
      {isSequenceShown.value && sequenceProblems.value.length > 0 && (
        <ProblemList problems={sequenceProblems.value} isForOpenWork />
      )}
      {hasPicture.value && (
        <div class="under-screen">
          <Tabs
            label="What the picture shows"
            class="switch"
            tabs={views}
            chosen={isSequenceShown.value}
            onChoose={(isSequence) => (isSequenceShown.value = isSequence)}
          />
          {isSequenceShown.value ? <Scrubber /> : canPlay() && <Controls />}
        </div>
      )}
    </section>
  );
}
