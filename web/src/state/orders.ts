// Builds export requests. They depend only on the work, unless the user ticks a box to include the view state.

import { effect, signal } from "@preact/signals";
import type { Order, Product, SequenceInfo } from "../engine/protocol";
import { kind, liveEngine, currentWork, picture, playState, slot, engineQueue, viewedLevel } from "./workspace";
import { syncFromStorage } from "./steps";
import { callOf, withFlags, type Work } from "./work";

/** A group of downloads that share their options. */
export type Group = "workbooks" | "frame" | "frames";
export type Destination = "new" | "this" | "another";

/** The level, frame or game on screen, which a group's downloads can use. */
export interface Subject {
  /** The user's choice is reset when this key changes. */
  key: string;
  label: string;
  level?: string;
  frame?: number;
  isGame?: boolean;
}

export const GROUPS: Partial<Record<Product, Group>> = {
  game: "workbooks",
  sealed: "workbooks",
  playable: "workbooks",
  frame: "frame",
  png: "frame",
  numbers: "frame",
  sequence: "frames",
  flipbook: "frames",
  gif: "frames",
  rle: "frames",
};

/** The sequence frame on screen, or null if the Sequence tab is not showing. */
export const sequencePosition = signal<{ index: number; length: SequenceInfo } | null>(null);
export const destinations = signal<Partial<Record<Group, Destination>>>({});
const answers = signal<Partial<Record<Group, { key: string; isChosen: boolean }>>>({});

effect(() => {
  void slot.value;
  destinations.value = answers.value = {};
});

// Forget a choice once its checkbox is gone, so that it does not reappear ticked.
effect(() => {
  const lasting = Object.entries(answers.value).filter(([group, { key }]) => subjectOf(group as Group)?.key === key);
  if (lasting.length < Object.keys(answers.value).length) answers.value = Object.fromEntries(lasting);
});

export function subjectOf(group: Group): Subject | null {
  const isLife = kind.value === "life";
  if (group === "frame" && sequencePosition.value) {
    const { index, length } = sequencePosition.value;
    return { key: "frame", label: `Frame ${index + 1}, which is in view`, frame: length.first + index * length.step };
  }
  const canReplay = picture.value?.canReplay;
  if (group === "frame" && playState.value !== "unplayed" && canReplay) {
    const label = isLife ? `Generation ${picture.value?.numbers.generation}, in view` : "Where my game has got to";
    return { key: "game", label, isGame: true };
  }
  if (group === "frames" && playState.value === "playing" && canReplay) {
    return { key: "game", label: isLife ? "Up to the generation in view" : "The game that I played", isGame: true };
  }
  const level = viewedLevel.value;
  return level ? { key: `level ${level}`, label: `Start on ${level}`, level } : null;
}

/** Scrubbing to a frame implies choosing it, so only that checkbox is ticked by default. */
export function isChosen(group: Group): boolean {
  const [subject, answer] = [subjectOf(group), answers.value[group]];
  return answer && answer.key === subject?.key ? answer.isChosen : subject?.frame !== undefined;
}

export function choose(group: Group, isChosen: boolean): void {
  answers.value = { ...answers.value, [group]: { key: subjectOf(group)?.key ?? "", isChosen } };
}

function chosenSubject(group: Group | undefined): Subject | null {
  return group && isChosen(group) ? subjectOf(group) : null;
}

export function plainOrder(product: Product, from: Work): Order {
  return { call: callOf(from), product, isLife: kind.value === "life" };
}

/** The export request for a product. It uses the options at the time of the call, but waits for queued steps. */
export function orderFor(product: Product): Promise<[Order, Work]> {
  const chosen = chosenSubject(GROUPS[product]);
  // A frame of the sequence uses the sequence's level or game.
  const subject = chosen?.frame === undefined ? chosen : chosenSubject("frames");
  return engineQueue.add(async () => {
    await syncFromStorage();
    const order = { ...plainOrder(product, currentWork()), level: subject?.level, frame: chosen?.frame };
    if (!subject?.isGame) return [order, currentWork()];
    const { flags, recording } = (await liveEngine().ask("played", {})).done;
    return [{ ...order, call: withFlags(order.call, flags), recording }, currentWork()];
  });
}
