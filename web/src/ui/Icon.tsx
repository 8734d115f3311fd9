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
  lesson: "M2 8l8-4 8 4-8 4zM5.5 10v4c2.5 2 6.5 2 9 0v-4",
  help: "M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM8 8a2 2 0 113 1.7c-.7.4-1 .8-1 1.6M10 14h.01",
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
