// The brushes, each shown by its art, and the things that can be added.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Brush } from "../engine/protocol";
import { textColourOn } from "../sheet/colours";
import { sizeOf } from "../sheet/places";
import type { Sheet } from "../sheet/sheet";
import { addPicture, paintBrush, showHeights } from "../state/building";
import { clearDrawing, cropToSelection, deletePictureAtCursor } from "../state/drawing";
import {
  addition,
  brush,
  chooseAddition,
  chooseBrush,
  chooseColour,
  isSolid,
  selection,
  tool,
} from "../state/selection";
import { isFromAbove } from "../state/playing";
import { slot } from "../state/workspace";
import { Art } from "./Art";
import { chooseByArrow } from "./Tabs";
import { capitalised } from "./wording";

const HINTS: Partial<Record<Sheet["view"]["role"], string>> = {
  map: "Click a thing to change it, or drag it. The right button rubs out.",
  tiles: "Click a thing to change it, or drag it. The right button rubs out.",
  heights: "A step of up to 0.25 can be climbed. ROOMS says what each room is like.",
  textures: "Each square is a picture. The right button rubs out, and Delete clears the selection.",
};

function Swatch({ of, isEraser }: { of: Brush; isEraser: boolean }): JSX.Element {
  const symbol = [...of.text].slice(0, of.kind === "height" ? 4 : 2).join("");
  if (of.art) return <Art art={of.art} />;
  if (isEraser || !of.colour) return <span class={isEraser ? "eraser" : ""}>{isEraser ? "" : symbol}</span>;
  return <span style={{ background: of.colour, color: textColourOn(of.colour) }}>{of.kind ? symbol : ""}</span>;
}

/** A picture's colours keep the places that they first had, even once none of their cells is left. */
function useSteadyBrushes({ view: { brushes, role, name } }: Sheet): Brush[] {
  const seen = useMemo(() => new Map<string | null, Brush>(), [slot.value, name]);
  if (role !== "painting") return brushes;
  for (const each of brushes) seen.set(each.fill, each);
  return [...seen.values()];
}

export function Additions({ sheet }: { sheet: Sheet }): JSX.Element | null {
  const { additions } = sheet.view;
  if (additions.length === 0) return null;
  return (
    <div role="radiogroup" aria-label="Things to add" class="additions" onKeyDown={chooseByArrow}>
      {additions.map((each) => (
        <button
          role="radio"
          aria-checked={each === addition.value}
          aria-label={`New ${each.name}`}
          title={each.about}
          tabIndex={each === (addition.value ?? additions[0]) ? 0 : -1}
          onClick={() => chooseAddition(each.name)}
        >
          <Art art={each.art} />
          {each.name}
        </button>
      ))}
    </div>
  );
}

function Link({ onClick, children }: { onClick: () => unknown; children: string }): JSX.Element {
  return (
    <button class="link" onClick={() => void onClick()}>
      {children}
    </button>
  );
}

/** What can be done to the sheet, or to the chosen brush. */
function Actions({ sheet, chosen }: { sheet: Sheet; chosen: Brush }): JSX.Element {
  const { brushes, role, name, heights, pictures } = sheet.view;
  const canCrop = useComputed(() => Math.min(sizeOf(selection.value).width, sizeOf(selection.value).height) > 1);
  const hasHeights = useComputed(() => !isFromAbove());
  return (
    <>
      {role === "tiles" && chosen.text && (
        <label>
          <input
            type="checkbox"
            checked={isSolid.value ?? chosen.isSolid}
            onChange={(event) => (isSolid.value = event.currentTarget.checked)}
          />{" "}
          Blocks the way
        </label>
      )}
      {(role === "painting" || role === "textures") && (
        <label class="row">
          <input
            type="color"
            value={chosen.colour ?? "#FFFFFF"}
            onChange={(event) => chooseColour(event.currentTarget.value.toUpperCase())}
          />
          Any colour
        </label>
      )}
      {chosen.art && <Link onClick={() => paintBrush(brushes.indexOf(chosen))}>Paint its picture</Link>}
      {heights && hasHeights.value && <Link onClick={() => showHeights(name, heights)}>Heights</Link>}
      {pictures && <Link onClick={() => addPicture(null, null)}>New picture</Link>}
      {pictures && <Link onClick={() => deletePictureAtCursor(pictures[0])}>Delete this picture</Link>}
      {(role === "board" || role === "painting") && <Link onClick={clearDrawing}>Clear</Link>}
      {role === "painting" && canCrop.value && <Link onClick={cropToSelection}>Crop to the selection</Link>}
    </>
  );
}

export function Brushes({ sheet }: { sheet: Sheet }): JSX.Element {
  const { role } = sheet.view;
  const [chosen, thing, brushes] = [brush.value, addition.value, useSteadyBrushes(sheet)];
  const nameOf = ({ label, text }: Brush): string => capitalised(role === "map" && text ? `${label} (${text})` : label);
  const isChosen = (each: Brush): boolean => each === chosen || (role === "painting" && each.fill === chosen?.fill);
  const isSelecting = tool.value === "select";
  const hint =
    HINTS[role] ??
    (role === "painting"
      ? "Click, or press Space, to paint. To crop, select a part. The right button rubs out."
      : "The right button rubs out.");
  return (
    <div class="brush-bar">
      <div role="radiogroup" aria-label="Brush" class={`brushes ${role}`} onKeyDown={chooseByArrow}>
        {brushes.map((each, index) => (
          <button
            role="radio"
            aria-checked={isChosen(each) && !thing && !isSelecting}
            aria-label={nameOf(each)}
            title={nameOf(each)}
            tabIndex={isChosen(each) || (index === 0 && !brushes.some(isChosen)) ? 0 : -1}
            onClick={() => (role === "painting" && each.fill ? chooseColour(each.fill) : chooseBrush(each))}
          >
            <Swatch of={each} isEraser={index === 0} />
          </button>
        ))}
      </div>
      <Additions sheet={sheet} />
      <div class="row brush-name">
        {isSelecting ? (
          <span>Choose a brush to draw.</span>
        ) : (
          <strong>{thing ? capitalised(thing.name) : chosen && nameOf(chosen)}</strong>
        )}
        {thing && !isSelecting && <span>{thing.about} Choose an empty cell for it.</span>}
        {!thing && chosen && <Actions sheet={sheet} chosen={chosen} />}
        {!thing && <span class="faint mouse-only">{hint}</span>}
      </div>
    </div>
  );
}
