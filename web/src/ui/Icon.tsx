// The page's icons, each one SVG path on a 20×20 grid.

import type { JSX } from "preact";

const PATHS = {
  select: "M5 3l11 7-5 1.5L8.5 16z",
  draw: "M3 17l1-4 9.5-9.5 3 3L7 16zM11.5 5.5l3 3",
  box: "M3.5 4.5h13v11h-13z",
  fill: "M8 3l7 7-5.5 5.5L4 10l5.5-5.5M4 10h11M17 13.5v3",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
  plus: "M4 10h12M10 4v12",
  minus: "M4 10h12",
  resize: "M11 3h6v6M9 17H3v-6M17 3L3 17",
  open: "M2.5 15.5v-11h5l2 2h8v9z",
  kept: "M10 3a7 7 0 100 14 7 7 0 000-14zM10 6v4l3 2",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 015.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 014.5 10l1-1",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  copy: "M7 7h10v10H7zM3 13V3h10",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  step: "M4 4l9 6-9 6zM16 4v12",
  restart: "M4 3v4h4M4 7a6.7 6.7 0 11-.5 4",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  left: "M16 10H4M9 5l-5 5 5 5",
  right: "M4 10h12M11 5l5 5-5 5",
  close: "M5 5l10 10M15 5L5 15",
  bin: "M4 6h12M8 6V3.5h4V6M5.5 6l1 11h7l1-11",
  grid: "M3 3h14v14H3zM3 10h7M10 3v3.5M13.5 17v-6",
  maze: "M7 3H3v14h10M17 17V3h-6v4H7v6h6v-2",
  dungeon: "M4 17V9a6 6 0 0112 0v8zM10 3v14M4 11h12",
  sokoban: "M3 3h14v14H3zM6 6h8v8H6zM6 6l8 8M14 6l-8 8",
  chase: "M4 3l3 3h6l3-3v9a6 5 0 01-12 0zM7.5 10.5h.01M12.5 10.5h.01",
  quest: "M17 3h-3l-7 8 2 2 8-7zM5 10l5 5M7.5 12.5L3 17",
  segments: "M3 15L5 4l7 3 5-3-1 13z",
  life: "M8 3h4v4H8zM13 8h4v4h-4zM3 13h14v4H3z",
  tiles: "M3 10l7-7 7 7M5 9v8h10V9M10 17v-4",
  mystery: "M3 3h14v14H3zM8 8a2 2 0 113 1.7c-.7.4-1 .8-1 1.6M10 14h.01",
  match: "M2.5 5h6v10h-6zM11.5 5h6v10h-6z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => unknown;
  /** Whether the label is written out, where there is room. */
  showsLabel?: boolean;
  isPressed?: boolean;
  disabled?: boolean;
  /** Left out of the tab order, since the keyboard has another way to do this. */
  skipsTab?: boolean;
}

export function IconButton({
  icon,
  label,
  onClick,
  showsLabel,
  isPressed,
  disabled,
  skipsTab,
}: ButtonProps): JSX.Element {
  return (
    <button
      class="quiet"
      aria-label={label}
      title={label}
      aria-pressed={isPressed}
      aria-disabled={disabled}
      tabIndex={skipsTab ? -1 : undefined}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
      {showsLabel && <span class="word">{label}</span>}
    </button>
  );
}
