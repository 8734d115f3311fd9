// The first screen: what would you like to make?

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import fish from "../pictures/fish.png";
import flat from "../pictures/flat.png";
import lesson from "../pictures/lesson.png";
import life from "../pictures/life.png";
import room from "../pictures/room.png";
import { pickFiles } from "../state/files";
import { openFiles } from "../state/intake";
import { isStartShown, openBlankPicture, openStarter, STARTER_NAMES } from "../state/opening";
import { showLesson, type LessonKind } from "../state/quiz";
import { focusGrid } from "../state/selection";
import { Dialog } from "./Dialog";
import { isHelpShown } from "./Help";
import { Icon } from "./Icon";

const EXAMPLES: [starter: string, about: string][] = [
  ["sokoban", "A puzzle made from a table of rules"],
  ["chase", "Crumbs, cats and a pill"],
  ["quest", "Shops, traps and a dragon"],
  ["tiles", "A village seen from above"],
  ["dungeon", "A shooter with doors, keys and monsters"],
  ["maze", "A new maze each time"],
  ["grid", "Halls to draw on"],
  ["segments", "Walls at any angle, from a table"],
  ["match", "A game of matching pictures"],
];
/** Keeps a seed short enough to share with someone who wants the same maze. */
const SEEDS = 1_000_000;
const BLANK_SIZE = { width: 32, height: 24 };

function startExample(starter: string): Promise<boolean> {
  return openStarter(starter, starter === "maze" ? { seed: String(Math.floor(Math.random() * SEEDS)) } : {});
}

async function startLesson(starter: string, kind: LessonKind): Promise<void> {
  if (await openStarter(starter)) showLesson(kind);
}

const TASKS: [label: string, about: string, picture: string | null, start: () => Promise<unknown>][] = [
  ["A 3D game", "Draw a map, add keys and doors, and walk in it", room, () => openStarter("room")],
  ["A flat game or puzzle", "Seen from above, with crates, villagers and rules", flat, () => openStarter("flat")],
  ["A lesson", "Your questions reveal a picture, or open doors", lesson, () => startLesson("lesson", "lesson")],
  ["A picture or video", "As coloured cells, a flipbook or a chart", fish, () => openStarter("picture")],
  ["Life", "Draw cells, and watch them grow", life, () => openStarter("life")],
  [
    "Your own file",
    "A workbook, a maze, a picture or saved work",
    null,
    () => pickFiles().then((files) => openFiles(files)),
  ],
];

function BlankDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    onClose();
    void openBlankPicture(Number(form.get("width")), Number(form.get("height"))).then(() =>
      requestAnimationFrame(focusGrid),
    );
  };
  return (
    <Dialog title="A blank picture" onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <label>
          Columns <input name="width" type="number" required min={1} defaultValue={BLANK_SIZE.width} />
        </label>
        <label>
          Rows <input name="height" type="number" required min={1} defaultValue={BLANK_SIZE.height} />
        </label>
        <button class="primary">Start drawing</button>
      </form>
    </Dialog>
  );
}

export function Start(): JSX.Element | null {
  const isAskingSize = useSignal(false);
  if (!isStartShown.value) return null;
  return (
    <Dialog title="What would you like to make?" class="start" onClose={() => (isStartShown.value = false)}>
      <p class="faint">
        Make it here, and take it away as a spreadsheet that needs no macros. Your files stay on this machine.
      </p>
      <div class="tasks">
        {TASKS.map(([label, about, picture, start]) => (
          <button onClick={() => void start()}>
            {picture ? <img src={picture} alt="" /> : <Icon name="open" />}
            <strong>{label}</strong> <small class="faint">{about}</small>
          </button>
        ))}
      </div>
      <div class="row">
        <button onClick={() => void startLesson("picture", "numbers")}>Colour by number</button>
        <button onClick={() => void startLesson("lesson", "escape")}>Escape room</button>
        <button onClick={() => (isAskingSize.value = true)}>Blank picture</button>
        <button onClick={() => (isHelpShown.value = true)}>
          <Icon name="help" />
          Help
        </button>
      </div>
      <nav class="row" aria-label="Examples">
        <span class="faint">Or take an example apart:</span>
        {EXAMPLES.map(([starter, about]) => (
          <button class="link" title={about} onClick={() => void startExample(starter)}>
            {STARTER_NAMES[starter]}
          </button>
        ))}
      </nav>
      {isAskingSize.value && <BlankDialog onClose={() => (isAskingSize.value = false)} />}
    </Dialog>
  );
}
