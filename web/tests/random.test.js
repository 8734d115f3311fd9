// A few hundred mixed actions in two tabs, against a simple model of the work. SEED and ACTIONS give another run.

import assert from "node:assert/strict";
import { Visit } from "./browser.js";
import { valuesOf, visiting } from "./support.js";

const SEED = Number(process.env.SEED ?? 27);
const ACTIONS = Number(process.env.ACTIONS ?? 240);
/** Floor in the Rooms starter, near its corner, since the keyboard must walk to each. */
const CELLS = ["F5", "G5", "E6", "F6"];
const SYMBOLS = ["1", "2", "b", "h"];
/** With more, a tab would seldom meet the other on the same work. */
const MAX_WORKS = 4;

/** Park and Miller's generator. Gives a whole number below a limit. */
function generator(state) {
  return (limit) => (state = (state * 48271) % (2 ** 31 - 1)) % limit;
}

/** What each stored work must be, and what each tab has open and can undo. */
class Model {
  works = new Set();
  count = 0;

  fresh(wanted) {
    const names = this.names();
    let name = wanted;
    for (let number = 2; names.includes(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  names() {
    return Array.from(this.works, ({ state }) => state.name).sort();
  }

  open(tab, work) {
    if (tab.work !== work) Object.assign(tab, { work, past: [], future: [] });
  }

  /** Every tab that has the work open takes the change as a step, unless it is that tab's own undo or redo. */
  change(tabs, work, state, traveller) {
    for (const tab of tabs.filter((tab) => tab.work === work && tab !== traveller)) {
      tab.past.push(work.state);
      tab.future = [];
    }
    work.state = { ...work.state, ...state };
    this.works.add(work);
  }
}

function actionsOf(model, tabs, random) {
  const pick = (items) => items[random(items.length)];
  const change = (tab, state) => model.change(tabs, tab.work, state);
  const fill = async ({ visit }, label, text) => {
    await visit.page.getByLabel(label, { exact: true }).fill(text);
    await visit.page.keyboard.press("Enter");
    await visit.settled();
  };
  const type = async (tab) => {
    const cell = pick(CELLS);
    const symbol = pick(SYMBOLS.filter((symbol) => symbol !== tab.work.state[cell]));
    await tab.visit.type(cell, symbol);
    change(tab, { [cell]: symbol });
  };
  const travel = (button, from, to) => async (tab) => {
    if (tab[from].length === 0) return;
    await tab.visit.click(button);
    tab[to].push(tab.work.state);
    model.change(tabs, tab.work, tab[from].pop(), tab);
  };
  const refused = (act) => async (tab) => {
    await act(tab.visit);
    await tab.visit.click(/^OK$/);
  };
  const startWork = async (tab) => {
    if (model.works.size >= MAX_WORKS) return;
    await tab.visit.begin("Rooms");
    const cells = Object.fromEntries(CELLS.map((cell) => [cell, ""]));
    model.open(tab, { state: { name: model.fresh("Rooms"), fov: "75", questions: [], ...cells } });
    await type(tab);
  };
  return {
    startWork,
    type,
    typeAgain: type,
    undo: travel("Undo", "past", "future"),
    undoAgain: travel("Undo", "past", "future"),
    redo: travel("Redo", "future", "past"),
    async rename(tab) {
      const name = `work ${++model.count}`;
      await fill(tab, "The work's name", name);
      change(tab, { name });
    },
    async set(tab) {
      const fov = pick(["50", "60", "90"].filter((value) => value !== tab.work.state.fov));
      await tab.visit.set("Field of view", fov);
      change(tab, { fov });
    },
    async pasteQuestions(tab) {
      const questions = Array.from({ length: 2 + random(3) }, () => [`Number ${++model.count}?`, `${model.count}`]);
      await tab.visit.click("Make a lesson");
      await tab.visit.page.getByLabel("Question 1", { exact: true }).focus();
      await tab.visit.paste({ "text/plain": questions.map((row) => row.join("\t")).join("\n") });
      await tab.visit.click("Close");
      change(tab, { questions });
    },
    async reload(tab) {
      await tab.visit.reload();
      Object.assign(tab, { past: [], future: [] });
    },
    async openKept(tab) {
      const work = pick([...model.works]);
      if (model.names().filter((name) => name === work.state.name).length > 1) return;
      await tab.visit.openKept(work.state.name);
      model.open(tab, work);
    },
    async erase(tab) {
      const work = pick([...model.works]);
      if (work === tab.work || model.names().filter((name) => name === work.state.name).length > 1) return;
      await tab.visit.click("Your work");
      await tab.visit.page.getByRole("button", { name: `Delete ${work.state.name}`, exact: true }).click();
      await tab.visit.click("Close");
      if (tabs.every((other) => other.work !== work)) model.works.delete(work);
    },
    async lookAndPlay({ visit }) {
      await visit.click("CONFIG", "tab");
      await visit.page.getByLabel("The live picture").press("ArrowLeft");
      await visit.click(/^MAP$/, "tab");
    },
    wrongSetting: ({ visit }) => visit.set("Size", "abc"),
    junkFile: refused((visit) => visit.drop(pick(["junk.gpl", "junk.png", "junk.xlsx", "junk.sheetcast"]), "junk")),
    crash: refused(async (visit) => {
      await visit.trapNextRequest();
      await visit.type("I5", "z");
    }),
    async failedSave(tab) {
      await tab.visit.page.evaluate(() => (window.mostStoredBytes = 0));
      // Another tab never sees this state, so it has one step where this tab has two.
      const cell = pick(CELLS);
      const [first, second] = SYMBOLS.filter((symbol) => symbol !== tab.work.state[cell]);
      await tab.visit.type(cell, first);
      assert.equal(await tab.visit.page.locator(".unsaved").count(), 1);
      await tab.visit.page.evaluate(() => delete window.mostStoredBytes);
      await tab.visit.type(cell, second);
      const unseen = { ...tab.work.state, [cell]: first };
      change(tab, { [cell]: second });
      tab.past.push(unseen);
    },
  };
}

async function assertShown({ visit, work: { state }, past, future }, cell) {
  const { page } = visit;
  const canUse = async (name) => (await page.getByRole("button", { name }).getAttribute("aria-disabled")) === "false";
  const shown = [await page.title(), await visit.textOf(cell), await canUse("Undo"), await canUse("Redo")];
  assert.deepEqual(shown, [`${state.name} · sheetcast`, state[cell], past.length > 0, future.length > 0]);
  assert.equal(await page.locator("dialog, .unsaved, .sheet-pane .problem-list").count(), 0);
}

/** A new tab finds each work as the model has it. */
async function assertAllStored(context, model) {
  const visit = await Visit.inTab(context);
  const names = await visit.keptNames();
  assert.deepEqual(names.toSorted(), model.names());
  await visit.click("Close");
  const found = [];
  for (const [index, name] of names.entries()) {
    await visit.click("Your work");
    await visit.page
      .getByRole("button", { name: /^Open (?!the link|a file)/ })
      .nth(index)
      .click();
    await visit.click("Settings", "tab");
    const fov = await visit.page.getByLabel("Field of view").inputValue();
    const values = valuesOf(await visit.take("Source workbook"), "MAP", ...CELLS);
    await visit.click("Make a lesson");
    const cells = Object.fromEntries(CELLS.map((cell, index) => [cell, String(values[index] ?? "")]));
    found.push({ name, fov, questions: await visit.questions(), ...cells });
    await visit.click("Close");
  }
  const inOrder = (states) => states.map((state) => JSON.stringify(state)).sort();
  assert.deepEqual(inOrder(found), inOrder(Array.from(model.works, ({ state }) => state)));
  await visit.page.close();
}

visiting(`no edit is lost and no work is harmed by ${ACTIONS} actions from seed ${SEED}`, async (visit, page) => {
  const [model, random, tabs] = [new Model(), generator(SEED), [{ visit }]];
  const actions = actionsOf(model, tabs, random);
  await actions.startWork(tabs[0]);
  tabs.push({ visit: await Visit.inTab(page.context()) });
  model.open(tabs[1], tabs[0].work);
  const names = Object.keys(actions);
  const log = [];
  try {
    for (let count = 1; count <= ACTIONS; count++) {
      const [index, name] = [random(tabs.length), names[random(names.length)]];
      log.push(`${name} in tab ${index + 1}`);
      await tabs[index].visit.page.bringToFront();
      await actions[name](tabs[index]);
      await Promise.all(tabs.map(({ visit }) => visit.settled()));
      await assertShown(tabs[index], CELLS[random(CELLS.length)]);
      if (count % 80 === 0 || count === ACTIONS) await assertAllStored(page.context(), model);
    }
  } catch (error) {
    throw new Error(`action ${log.length} failed, at the end of: ${log.slice(-8).join("; ")}`, { cause: error });
  }
  assert.deepEqual(tabs[1].visit.faults, []);
});
