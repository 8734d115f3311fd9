// The brushes, each shown by its art.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Brush } from "../engine/protocol";
import { artCanvas, textColourOn } from "../sheet/colours";
import type { Sheet } from "../sheet/sheet";
import { sheet as shownSheet } from "../state/workspace";
import { brush, chooseBrush, isSolid, select, selection, scrollTarget } from "../state/drawing";
import { ownPicture, showHeights } from "../state/editing";
import { chooseByArrow } from "./Tabs";
import { capitalised } from "./wording";

function Swatch({ of, isEraser }: { of: Brush; isEraser: boolean }): JSX.Element {
  const image = useMemo(() => of.art && artCanvas(of.art).toDataURL(), [of.art]);
  const symbol = [...of.text].slice(0, of.kind === "height" ? 4 : 2).join("");
  if (image) return <img src={image} alt="" />;
  if (isEraser || !of.colour) return <span class={isEraser ? "eraser" : ""}>{isEraser ? "" : symbol}</span>;
  return <span style={{ background: of.colour, color: textColourOn(of.colour) }}>{of.kind ? symbol : ""}</span>;
}

async function paintArt(index: number): Promise<void> {
  const number = await ownPicture(index);
  const pictures = shownSheet.value?.view.pictures;
  if (number === null || !pictures) return;
  const [side, perRow] = pictures;
  const first = { row: Math.floor((number - 1) / perRow) * side, col: ((number - 1) % perRow) * side };
  select(first);
  select({ row: first.row + side - 1, col: first.col + side - 1 }, true);
  scrollTarget.value = selection.value;
  document.querySelector<HTMLElement>(".grid")?.focus();
}

export function Brushes({ sheet }: { sheet: Sheet }): JSX.Element {
  const { brushes, role, name, heights } = sheet.view;
  const chosen = brush.value;
  const nameOf = ({ label, text }: Brush): string => capitalised(role === "map" && text ? `${label} (${text})` : label);
  return (
    <div class="brush-bar">
      <div role="radiogroup" aria-label="Brush" class={`brushes ${role}`} onKeyDown={chooseByArrow}>
        {brushes.map((each, index) => (
          <button
            role="radio"
            aria-checked={each === chosen}
            aria-label={nameOf(each)}
            title={nameOf(each)}
            tabIndex={each === chosen ? 0 : -1}
            onClick={() => chooseBrush(each)}
          >
            <Swatch of={each} isEraser={index === 0} />
          </button>
        ))}
      </div>
      {chosen && (
        <div class="row brush-name">
          <strong>{nameOf(chosen)}</strong>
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
          {chosen.art && (
            <button class="link" onClick={() => void paintArt(brushes.indexOf(chosen))}>
              Paint its picture
            </button>
          )}
          {heights && (
            <button class="link" onClick={() => void showHeights(name, heights)}>
              Heights
            </button>
          )}
          <span class="faint mouse-only">The right mouse button rubs out.</span>
        </div>
      )}
    </div>
  );
}
