// The starters, and the ways to open other work.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { saveToFile } from "../state/exporting";
import { pickFiles } from "../state/files";
import { openFiles } from "../state/intake";
import { workById } from "../state/savedWork";
import { openStarter, STARTER_NAMES } from "../state/opening";
import { showLesson } from "../state/quiz";
import { unsaved } from "../state/storage";
import { Icon, IconButton, type IconName } from "./Icon";
import { SavedWorkList } from "./SavedWorkList";
import { ShareLink } from "./ShareLink";

const STARTERS: [kind: IconName, about: string][] = [
  ["grid", "A small map to draw on"],
  ["maze", "A new maze each time"],
  ["dungeon", "A game with doors, keys and monsters"],
  ["sokoban", "A puzzle made from a table of rules"],
  ["chase", "Crumbs, cats and a pill, from a table of rules"],
  ["quest", "Shops, traps and a dragon, from a table of rules"],
  ["segments", "Walls at any angle, from a table"],
  ["life", "Conway's Game of Life"],
  ["tiles", "A village seen from above"],
  ["match", "A game of matching pictures"],
];
/** Keeps a seed short enough to share with someone who wants the same maze. */
const SEEDS = 1_000_000;

function start(kind: string): void {
  void openStarter(kind, kind === "maze" ? { seed: String(Math.floor(Math.random() * SEEDS)) } : {});
}

export function Header(): JSX.Element {
  const isListShown = useSignal(false);
  return (
    <header>
      <h1>
        <svg viewBox="0 0 3 3" aria-hidden="true">
          <path class="arch" d="M0 0h3v3H2V1H1v2H0z" />
          <path class="spark" d="M1 2h1v1H1z" />
        </svg>
        sheetcast
      </h1>
      <nav class="starters" aria-label="Start something new">
        <span class="faint">New</span>
        {STARTERS.map(([kind, about]) => (
          <button class="quiet" title={about} onClick={() => start(kind)}>
            <Icon name={kind} />
            {STARTER_NAMES[kind]}
          </button>
        ))}
        <button
          class="quiet"
          aria-label="Mystery picture"
          title="A picture that pupils reveal by answering questions"
          onClick={() => showLesson("lesson")}
        >
          <Icon name="mystery" />
          Mystery
        </button>
      </nav>
      <div class="row">
        <button
          aria-label="Open a file"
          onClick={() => void pickFiles().then((files) => openFiles(files))}
          title="A workbook, CSV, Life pattern, Tiled map, OBJ, WAD, picture, video or saved work"
        >
          <Icon name="open" />
          <span>
            Open<span class="word"> a file</span>
          </span>
        </button>
        <IconButton icon="kept" label="Your work" showsLabel onClick={() => (isListShown.value = true)} />
        <ShareLink />
      </div>
      {Array.from(unsaved.value, ([id, { work }]) => (
        <p class="unsaved" role="alert">
          This browser could not keep “{work.name}”, so it goes when this tab is closed.{" "}
          <button class="link" onClick={() => saveToFile(workById(id))}>
            Save it to a file
          </button>
          , or make room under Your work.
        </p>
      ))}
      {isListShown.value && <SavedWorkList onClose={() => (isListShown.value = false)} />}
    </header>
  );
}
