// In place of the sheet, for a picture, a video or a pattern.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Box } from "../sheet/layout";
import { clamp } from "../sheet/places";
import { turnIntoCells } from "../state/exporting";
import { pickFiles } from "../state/files";
import { openFiles } from "../state/intake";
import { cropPicture, urlOf } from "../state/pictures";
import { inputName, type Work } from "../state/work";
import { hasPicture, report, work } from "../state/workspace";

const SIDES: [keyof Box, string][] = [
  ["x", "Left"],
  ["y", "Top"],
  ["width", "Width"],
  ["height", "Height"],
];

/** The picture as it was given. A drag on it marks the part to keep. */
function Original({ of: { input, files } }: { of: Work }): JSX.Element {
  const bytes = files.get(input);
  const url = useMemo(() => (bytes ? urlOf(input, bytes) : ""), []);
  useEffect(() => () => URL.revokeObjectURL(url), []);
  const [whole, part, anchor] = [useSignal<Box | null>(null), useSignal<Box | null>(null), useSignal<number[]>([])];
  const { width = 1, height = 1 } = whole.value ?? {};
  const pointOf = (event: PointerEvent): number[] => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [across, down] = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    return [clamp(across, 0, 1) * width, clamp(down, 0, 1) * height].map(Math.round);
  };
  const drag = (event: PointerEvent): void => {
    const [[x1, y1], [x2 = 0, y2 = 0]] = [anchor.value, pointOf(event)];
    if (x1 === undefined || y1 === undefined || x1 === x2 || y1 === y2) return;
    part.value = { x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
  };
  const kept = part.value;
  const percent = (length: number, of: number): string => `${(100 * length) / of}%`;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (kept) void cropPicture(kept);
  };
  return (
    <>
      <div class="original" hidden={!whole.value}>
        <div
          class={kept ? "chequer cropping" : "chequer"}
          style={{ "--ratio": width / height }}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            anchor.value = pointOf(event);
          }}
          onPointerMove={drag}
          onLostPointerCapture={() => (anchor.value = [])}
        >
          <img
            src={url}
            alt="The picture as it was given"
            draggable={false}
            onLoad={({ currentTarget: image }) =>
              (whole.value = { x: 0, y: 0, width: image.naturalWidth, height: image.naturalHeight })
            }
          />
          {kept && (
            <span
              style={{
                left: percent(kept.x, width),
                top: percent(kept.y, height),
                width: percent(kept.width, width),
                height: percent(kept.height, height),
              }}
            />
          )}
        </div>
      </div>
      {whole.value && !kept && <button onClick={() => (part.value = whole.value)}>Crop…</button>}
      {kept && (
        <form class="row" onSubmit={submit}>
          <span class="faint">Drag over the part to keep.</span>
          {SIDES.map(([side, label]) => (
            <label>
              {label}{" "}
              <input
                type="number"
                required
                min={side === "x" || side === "y" ? 0 : 1}
                max={{ x: width - 1, y: height - 1, width: width - kept.x, height: height - kept.y }[side]}
                value={kept[side]}
                onChange={(event) => (part.value = { ...kept, [side]: event.currentTarget.valueAsNumber || 0 })}
              />
            </label>
          ))}
          <button class="primary">Crop</button>
          <button type="button" onClick={() => (part.value = null)}>
            Cancel
          </button>
        </form>
      )}
    </>
  );
}

export function NoCells(): JSX.Element {
  const [current, read] = [work.value, report.value];
  if (!current || read?.sheets.length !== 0 || !hasPicture.value) return <div class="no-cells" />;
  const isPicture = read.kind === "picture";
  const isStill = isPicture && !read.facts.some(([name, value]) => name === "frames" && value !== "1");
  return (
    <div class="no-cells">
      {isStill && <Original key={current.files} of={current} />}
      <p>
        <strong>{inputName(current)}</strong> has no cells of its own.
      </p>
      <div class="row">
        {isPicture && (
          <button onClick={() => void pickFiles().then((files) => openFiles(files))}>
            Choose your own picture or video…
          </button>
        )}
        <button onClick={() => void turnIntoCells()}>Turn it into cells to draw on</button>
      </div>
    </div>
  );
}
