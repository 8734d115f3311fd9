// A segment map from above. A click finds a wall's row, and a drag adds a wall.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Ends, Plan } from "../engine/protocol";
import { picture, sheet } from "../state/workspace";
import { placeOnPlan } from "../state/building";
import { addition, cursor, goTo } from "../state/selection";
import { isWayShown, verdict } from "../state/verdict";
import { edit } from "../state/editing";

type Point = [x: number, y: number];

/** A new wall's ends snap to a power of ten, chosen so that the plan is 10 to 100 steps across. */
const MIN_STEPS = 10;

function pathOf(walls: Ends[]): string {
  return walls.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");
}

function distanceTo([x, y]: Point, [x1, y1, x2, y2]: Ends): number {
  const [across, down] = [x2 - x1, y2 - y1];
  const share = Math.max(0, Math.min(1, ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2) || 0));
  return Math.hypot(x - x1 - share * across, y - y1 - share * down);
}

function boundsOf({ walls }: Plan): Ends {
  const grown = ([left, top, right, bottom]: Ends, { ends: [x1, y1, x2, y2] }: Plan["walls"][0]): Ends => [
    Math.min(left, x1, x2),
    Math.min(top, y1, y2),
    Math.max(right, x1, x2),
    Math.max(bottom, y1, y2),
  ];
  return walls.length > 0
    ? walls.reduce(grown, [Infinity, Infinity, -Infinity, -Infinity])
    : [0, 0, MIN_STEPS, MIN_STEPS];
}

function pointOf(event: PointerEvent): Point {
  const toPlan = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlan);
  return [x, y];
}

function PlayerMark({ plan, size }: { plan: Plan; size: number }): JSX.Element | null {
  const player = picture.value?.player;
  if (player?.sheet !== plan.sheet) return null;
  return (
    <g class="player" transform={`translate(${player.x} ${player.y}) rotate(${player.heading}) scale(${size})`}>
      <path d="M0 0L5-3.6A6.2 6.2 0 0 1 5 3.6z" opacity="0.35" />
      <circle r="1" />
    </g>
  );
}

export function PlanView({ plan }: { plan: Plan }): JSX.Element {
  const drawn = useSignal<Ends | null>(null);
  const [left, top, right, bottom] = boundsOf(plan);
  const span = Math.max(right - left, bottom - top) || 1;
  const [margin, markSize] = [span / 10, span / 60];
  const step = 10 ** Math.floor(Math.log10(span / MIN_STEPS));
  const snapped = (point: Point): Point =>
    point.map((value) => Number((Math.round(value / step) * step).toPrecision(12))) as Point;
  const isWallSheet = sheet.value?.view.name === plan.sheet;
  const rows = isWallSheet ? plan.walls : plan.things.map(({ row, x, y }) => ({ row, ends: [x, y, x, y] as Ends }));

  const finish = (event: PointerEvent): void => {
    const ends = drawn.value;
    drawn.value = null;
    if (!ends) return;
    if (addition.value) return void placeOnPlan(addition.value.name, plan.sheet, snapped(pointOf(event)));
    if (isWallSheet && (ends[0] !== ends[2] || ends[1] !== ends[3])) {
      edit(
        plan.columns.map((col, index) => ({ row: plan.freeRow, col, ink: { text: String(ends[index]), fill: null } })),
      );
      return goTo({ row: plan.freeRow, col: plan.columns[0] });
    }
    const point = pointOf(event);
    const [nearest] = rows.toSorted((one, other) => distanceTo(point, one.ends) - distanceTo(point, other.ends));
    if (nearest) goTo({ row: nearest.row, col: cursor.value.col });
  };
  const way = (isWayShown.value && verdict.value?.way.filter((spot) => spot.sheet === plan.sheet)) || [];
  const wallsThat = (areDoors: boolean): Ends[] =>
    plan.walls.filter((wall) => wall.isDoor === areDoors).map((wall) => wall.ends);
  return (
    <figure class="plan">
      <svg
        role="img"
        aria-label={`A plan of ${plan.walls.length} walls`}
        viewBox={`${left - margin} ${top - margin} ${right - left + 2 * margin} ${bottom - top + 2 * margin}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          drawn.value = [...snapped(pointOf(event)), ...snapped(pointOf(event))];
        }}
        onPointerMove={(event) => {
          if (drawn.value && isWallSheet) drawn.value = [drawn.value[0], drawn.value[1], ...snapped(pointOf(event))];
        }}
        onPointerUp={finish}
        onPointerCancel={() => (drawn.value = null)}
      >
        <path class="chosen" d={pathOf(rows.filter(({ row }) => row === cursor.value.row).map(({ ends }) => ends))} />
        <path class="walls" d={pathOf(wallsThat(false))} />
        <path class="doors" d={pathOf(wallsThat(true))} />
        {plan.things.map(({ x, y, kind }) => (
          <circle class="thing" cx={x} cy={y} r={markSize * 0.6}>
            <title>{kind}</title>
          </circle>
        ))}
        {drawn.value && isWallSheet && <path class="chosen" d={pathOf([drawn.value])} />}
        {way.length > 1 && <path class="way" d={`M${way.map(({ x, y }) => `${x} ${y}`).join("L")}`} />}
        <PlayerMark plan={plan} size={markSize} />
      </svg>
      <figcaption class="faint">
        {addition.value
          ? "Click where it goes."
          : isWallSheet
            ? "Click a wall to find its row. Drag to add a wall."
            : "Click a thing to find its row."}
      </figcaption>
    </figure>
  );
}
