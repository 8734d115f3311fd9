// The sheets' tabs, and the buttons that add, rename and delete a sheet.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Report } from "../engine/protocol";
import { addLevel, addPicture, addRow, removeSheet, renameSheet, sheetCalled, showHeights } from "../state/building";
import { closeAction, notify, prompt } from "../state/notices";
import { chooseAddition } from "../state/selection";
import { showSheet } from "../state/viewing";
import { isGame, sheet, work } from "../state/workspace";
import { Dialog } from "./Dialog";
import { Icon, IconButton } from "./Icon";
import { Tabs } from "./Tabs";

type Offer = [label: string, about: string, act: () => Promise<unknown>];

/** Shows a map, unless one is in view. */
async function showMap(report: Report): Promise<void> {
  if (!sheet.value?.view.additions.length) await showSheet(report.sheet ?? "");
}

function offersFor(report: Report): Offer[] {
  const byPointing = (thing: string, hint: string) => async (): Promise<void> => {
    await showMap(report);
    chooseAddition(thing);
    notify(hint);
  };
  const table = (name: string) => (): Promise<void> => {
    const found = sheetCalled(name);
    return found ? showSheet(found) : addRow(name);
  };
  const heights = async (): Promise<void> => {
    await showMap(report);
    const { name = "", heights } = sheet.value?.view ?? {};
    await (heights ? showHeights(name, heights) : table("ROOMS")());
  };
  const isTiles = report.kind === "tiles";
  const isFromFront = !isTiles && report.settings.find(({ name }) => name === "map-view")?.value !== "top";
  const offers: (Offer | false)[] = [
    report.kind === "grid" && ["Level", "Played after the exit of the one before", addLevel],
    isTiles && ["Room", "Another map, behind a doorway", byPointing("room", "Click where its doorway is to be.")],
    isFromFront && ["Room", "With a floor, a ceiling and a light of its own", heights],
    ["Monster", "With its own name, picture and strength", byPointing("monster", "Click where it is to stand.")],
    ["Picture", "To paint, for a wall, a floor or a thing", () => addPicture(null, null)],
    ["Rules", "A score, a time limit, a switch, or one of your own", table("RULES")],
    ["Counters", "What the rules' numbers start at, and which are shown", table("COUNTERS")],
    !isTiles && ["Floors and ceilings", "Another look for each level", table("LEVELS")],
  ];
  return offers.filter((offer) => offer !== false);
}

function AddDialog({ report, onClose }: { report: Report; onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Add to the game" onClose={onClose}>
      <div class="cards">
        {offersFor(report).map(([label, about, act]) => (
          <button
            onClick={() => {
              onClose();
              void act();
            }}
          >
            <strong>{label}</strong> <small class="faint">{about}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

function RenameDialog({
  name,
  isLevel,
  onClose,
}: {
  name: string;
  isLevel: boolean;
  onClose: () => void;
}): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).querySelector("input");
    onClose();
    void renameSheet(name, field?.value ?? "");
  };
  const old = isLevel ? sheet.value?.lookAt({ row: 0, col: 0 }).text : name;
  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      {isLevel && (
        <p class="faint">
          This is the title in A1, above the map. The tab keeps its name, which says when it is played.
        </p>
      )}
      <form class="row" onSubmit={submit}>
        <input
          type="text"
          required
          aria-label="The new name"
          defaultValue={old}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button class="primary">Rename</button>
      </form>
    </Dialog>
  );
}

function askToDelete(name: string): void {
  const actions = [{ label: "Delete", act: () => void removeSheet(name) }, closeAction("Keep it")];
  prompt({ title: `Delete ${name}, with all that is on it?`, actions });
}

export function SheetTabs({ report }: { report: Report }): JSX.Element | null {
  const dialog = useSignal<"add" | "rename" | null>(null);
  const close = (): void => void (dialog.value = null);
  const tabs = report.sheets.map(({ name }) => ({
    name,
    label: name || (work.value?.name ?? ""),
    hasProblem: report.problems.some((problem) => problem.sheet === name),
  }));
  const shown = report.sheets.find(({ name }) => name === sheet.value?.view.name);
  if (tabs.length === 0) return null;
  return (
    <div class="tab-bar">
      <Tabs label="Sheets" class="sheet-tabs" tabs={tabs} chosen={shown?.name} onChoose={showSheet} />
      {isGame.value && (
        <button class="quiet adder" aria-label="Add a level, rules and more" onClick={() => (dialog.value = "add")}>
          <Icon name="plus" />
          <span>
            Add<span class="word"> a level, rules…</span>
          </span>
        </button>
      )}
      {isGame.value && shown?.name && (
        <>
          <IconButton
            icon="draw"
            label={`Rename ${shown.name}`}
            disabled={shown.isReserved}
            onClick={() => (dialog.value = "rename")}
          />
          <IconButton icon="bin" label={`Delete the sheet ${shown.name}`} onClick={() => askToDelete(shown.name)} />
        </>
      )}
      {dialog.value === "add" && <AddDialog report={report} onClose={close} />}
      {dialog.value === "rename" && shown && <RenameDialog {...shown} onClose={close} />}
    </div>
  );
}
