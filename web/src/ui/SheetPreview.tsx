// A picture of a download's first sheet, made by the code that writes it.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Engine } from "../engine/engine";
import { Cancelled, problemsOf } from "../engine/failures";
import type { ProblemInfo, SheetPicture } from "../engine/protocol";
import { contextOf } from "../sheet/colours";
import { drawSheet } from "../sheet/sheetPicture";
import { inFormTerms } from "../state/lesson";
import { Dialog } from "./Dialog";
import { ProblemList } from "./Problems";

/** Longer than the gap between two letters that are typed. */
const DELAY_MS = 300;

/** A browser that shrinks a canvas by itself drops most of its thin lines. */
function drawShrunk(canvas: HTMLCanvasElement, picture: SheetPicture): void {
  const [whole, box] = [document.createElement("canvas"), canvas.parentElement?.getBoundingClientRect()];
  drawSheet(whole, picture);
  const fitting = box && Math.min(box.width / whole.width, box.height / whole.height) * devicePixelRatio;
  const scale = Math.min(1, fitting || 1);
  [canvas.width, canvas.height] = [Math.ceil(whole.width * scale), Math.ceil(whole.height * scale)];
  Object.assign(contextOf(canvas), { imageSmoothingQuality: "high" }).drawImage(
    whole,
    0,
    0,
    canvas.width,
    canvas.height,
  );
}

function Drawn({
  picture,
  label,
  draw,
}: {
  picture: SheetPicture;
  label: string;
  draw: typeof drawSheet;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => void (canvas.current && draw(canvas.current, picture)), [picture]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}

interface Props {
  label: string;
  find: (engine: Engine) => Promise<SheetPicture | null>;
  /** It is found again when one of these changes. */
  inputs: unknown[];
}

export function SheetPreview({ label, find, inputs }: Props): JSX.Element {
  const picture = useSignal<SheetPicture | null>(null);
  const problems = useSignal<ProblemInfo[]>([]);
  const [isStale, isLarge] = [useSignal(true), useSignal(false)];
  useEffect(() => {
    let engine: Engine | undefined;
    const finish = (found: SheetPicture | null, error?: unknown): void => {
      engine?.stop();
      if (error instanceof Cancelled) return;
      [picture.value, problems.value, isStale.value] = [found, error ? problemsOf(error).map(inFormTerms) : [], false];
    };
    isStale.value = true;
    const start = (): void => void find((engine = new Engine())).then(finish, (error) => finish(null, error));
    const timer = setTimeout(start, picture.peek() || problems.peek().length > 0 ? DELAY_MS : 0);
    return () => {
      clearTimeout(timer);
      engine?.stop();
    };
  }, inputs);
  return (
    <div class="sheet-preview" aria-busy={isStale.value}>
      {picture.value && (
        <button aria-label="Enlarge the preview" title="Click to enlarge" onClick={() => (isLarge.value = true)}>
          <Drawn picture={picture.value} label={label} draw={drawShrunk} />
        </button>
      )}
      {!picture.value && isStale.value && <p class="faint">Drawing it…</p>}
      {problems.value.length > 0 && <ProblemList problems={problems.value.slice(0, 1)} />}
      {isLarge.value && picture.value && (
        <Dialog title={label} class="large-preview" onClose={() => (isLarge.value = false)}>
          <div tabIndex={0} role="group" aria-label="The sheet, at full size">
            <Drawn picture={picture.value} label={label} draw={drawSheet} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
