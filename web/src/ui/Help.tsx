// The steps of each task. The details are beside the controls.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Dialog } from "./Dialog";

export const isHelpShown = signal(false);

const TOPICS: Record<string, string[]> = {
  "Make a game": [
    "Under New, choose a 3D game or a flat one. Choose a brush, and drag on the map.",
    "Choose a key, a villager or another thing, and click where it goes. Click it again for its form, or drag it.",
    "Click the picture to play: arrows walk, and E opens and talks. The line under the map says if it can be won.",
    "Add levels, rules and pictures with the button beside the sheets' tabs.",
  ],
  "Make a lesson": [
    "Under New, choose a lesson. Type or paste your questions, and choose a picture.",
    "A mystery picture and an escape room mark themselves. A colour-by-number is to print.",
    "Hand out the lesson, and keep the teacher's key.",
  ],
  "Take it away": [
    "The green button under Take away gives a workbook for Excel, LibreOffice or Google Sheets. It has no macros.",
    "In Excel, click Enable Editing first. A game is played by typing keys in its yellow column.",
    "This browser keeps your work, under Your work. To be safe, also take its Work file.",
  ],
  "Use the keyboard": [
    "Tab goes from part to part, and arrows choose within a row of brushes or tabs.",
    "On the sheet, Space uses the brush, Shift selects, Delete rubs out, and Tab goes to a thing's form.",
    "In a field, Up and Down choose a suggestion, and Enter takes it. Ctrl+Z undoes anything.",
  ],
};

export function Help(): JSX.Element | null {
  if (!isHelpShown.value) return null;
  return (
    <Dialog title="Help" class="help" onClose={() => (isHelpShown.value = false)}>
      <div tabIndex={-1} autofocus>
        {Object.entries(TOPICS).map(([title, steps]) => (
          <section>
            <h3>{title}</h3>
            <ol>
              {steps.map((step) => (
                <li>{step}</li>
              ))}
            </ol>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
