// The ways to start or open other work.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { saveToFile } from "../state/exporting";
import { pickFiles } from "../state/files";
import { openFiles } from "../state/intake";
import { workById } from "../state/savedWork";
import { isStartShown } from "../state/opening";
import { showLesson } from "../state/quiz";
import { unsaved } from "../state/storage";
import { isHelpShown } from "./Help";
import { Icon, IconButton } from "./Icon";
import { SavedWorkList } from "./SavedWorkList";
import { ShareLink } from "./ShareLink";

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
      <div class="row">
        <button aria-label="Start something new" onClick={() => (isStartShown.value = true)}>
          <Icon name="plus" />
          New
        </button>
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
        <IconButton icon="lesson" label="Make a lesson" showsLabel onClick={() => showLesson("lesson")} />
        <ShareLink />
        <IconButton icon="help" label="Help" showsLabel onClick={() => (isHelpShown.value = true)} />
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
