import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props<Name> {
  label: string;
  class: string;
  tabs: { name: Name; label: string; hasProblem?: boolean }[];
  chosen: Name | undefined;
  onChoose: (name: Name) => unknown;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Roving focus: a row of choices is one tab stop, and the arrow keys move along it. */
export function chooseByArrow(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step || !(event.currentTarget instanceof Element)) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const next = buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length);
  next?.focus();
  next?.click();
}

export function Tabs<Name>({ label, class: className, tabs, chosen, onChoose }: Props<Name>): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    // `scrollIntoView` would move the page too.
    if (tab) list.current?.scrollBy(tab.getBoundingClientRect().right - list.current.getBoundingClientRect().right, 0);
  }, [chosen]);
  return (
    <div ref={list} role="tablist" aria-label={label} class={className} onKeyDown={chooseByArrow}>
      {tabs.map((tab) => (
        <button
          role="tab"
          aria-selected={tab.name === chosen}
          tabIndex={tab.name === (chosen ?? tabs[0]?.name) ? 0 : -1}
          onClick={() => onChoose(tab.name)}
        >
          {tab.label}
          {tab.hasProblem && <span class="dot" role="img" aria-label="needs a look" />}
        </button>
      ))}
    </div>
  );
}
