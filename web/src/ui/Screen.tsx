// The picture: the live game, or a frame of the sequence.

import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawFrame } from "../sheet/colours";
import type { Engine } from "../engine/engine";
import type { Report, SheetPicture } from "../engine/protocol";
import { orderFor } from "../state/orders";
import { hasPicture, kind, report, slot, work } from "../state/workspace";
import { canPlay, pause, press, release, repeat, takesTurns } from "../state/playing";
import { isSequenceShown, sequenceProblems, shownPicture } from "../state/sequence";
import { Asking } from "./Asking";
import { Controls, Scrubber } from "./Controls";
import { likelyProduct } from "./DownloadPanel";
import { SheetPreview } from "./SheetPreview";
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
  if (!event.repeat) press(key);
  else if (key === "n" || takesTurns()) repeat(key);
}

async function likelySheet(read: Report, engine: Engine): Promise<SheetPicture | null> {
  const [order, from] = await orderFor(read.kind === "picture" ? "numbers" : likelyProduct(read));
  await engine.open(from.files);
  return (await engine.ask("firstSheet", { order })).done;
}

export function Screen(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        if (!shownPicture.value || !canvas.current) return;
        drawFrame(canvas.current, shownPicture.value);
        canvas.current.style.setProperty("--ratio", String(shownPicture.value.width / shownPicture.value.height));
      }),
    [],
  );
  const hasProblems = (report.value?.problems.length ?? 0) > 0;
  const isSheetShown = useSignal(false);
  useLayoutEffect(() => void (isSheetShown.value = false), [slot.value]);
  const [read, isPicture] = [report.value, kind.value === "picture"];
  const views = [
    { name: "live", label: canPlay() ? "Play" : "Picture" },
    { name: "sheet", label: isPicture ? "Printed chart" : "Workbook" },
    { name: "sequence", label: "Sequence" },
  ];
  const view = isSequenceShown.value ? "sequence" : isSheetShown.value ? "sheet" : "live";
  const showView = (name: string): void =>
    void ([isSequenceShown.value, isSheetShown.value] = [name === "sequence", name === "sheet"]);
  return (
    <section
      class="card screen"
      aria-label="The picture"
      onFocusOut={(event) => !event.currentTarget.contains(event.relatedTarget as Node) && pause()}
    >
      <div class="glass">
        <canvas
          ref={canvas}
          hidden={!hasPicture.value || view === "sheet"}
          class={isPicture ? "chequer" : ""}
          role={canPlay() ? "application" : "img"}
          aria-label="The live picture"
          aria-describedby="keys"
          tabIndex={0}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => release(keyOf(event) ?? "")}
        />
        {view === "sheet" && read && !hasProblems && (
          <SheetPreview
            label={isPicture ? "The colour-by-number" : "The workbook's first sheet"}
            find={(engine) => likelySheet(read, engine)}
            inputs={[work.value]}
          />
        )}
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
          <Tabs label="What the picture shows" class="switch" tabs={views} chosen={view} onChoose={showView} />
          {view === "sequence" && <Scrubber />}
          {view === "live" && canPlay() && <Controls />}
          {view === "sheet" && (
            <span class="faint">{isPicture ? "Colour by number, as it prints." : "The download, as it opens."}</span>
          )}
        </div>
      )}
    </section>
  );
}
