// Whether the open game can be won. The search may take seconds, so it has an engine of its own.

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Verdict } from "../engine/protocol";
import { callOf, hasSameLevel, type Work } from "./work";
import { isGame, kind, report, slot, work } from "./workspace";

/** Longer than the gap between the cells of one stroke. */
const DELAY_MS = 350;
/** A second copy of a larger file would crowd the memory, and be searched for minutes. */
const MAX_INPUT_BYTES = 40e6;

/** Null until the first search ends, and if the game cannot be searched. */
export const verdict = signal<Verdict | null>(null);
/** The verdict is on an earlier version of the game. */
export const isJudging = signal(false);
export const isWayShown = signal(false);

let judged: Work | null = null;
const toJudge = computed(() => {
  const current = isGame.value && report.value?.problems.length === 0 ? work.value : null;
  return (judged = current && judged && hasSameLevel(current, judged) ? judged : current);
});

let engine: Engine | undefined;

async function judge(game: Work): Promise<Verdict | null> {
  engine = engine && !engine.isStopped ? engine : new Engine();
  const request = { call: callOf(game), hasCells: kind.peek() !== "segments" };
  const [, { done }] = await Promise.all([engine.open(game.files), engine.ask("judge", request)]);
  return done;
}

effect(() => {
  void slot.value;
  verdict.value = null;
  isWayShown.value = false;
});

effect(() => {
  const game = toJudge.value;
  const isJudged = game !== null && (game.files.get(game.input)?.length ?? 0) <= MAX_INPUT_BYTES;
  isJudging.value = isJudged;
  if (!isJudged) return void (verdict.value = null);
  let isSearching = false;
  const finish = (found: Verdict | null): void => {
    if (!isSearching) return;
    isSearching = isJudging.value = false;
    verdict.value = found;
  };
  const timer = setTimeout(() => {
    isSearching = true;
    judge(game).then(finish, () => finish(null));
  }, DELAY_MS);
  return () => {
    clearTimeout(timer);
    if (isSearching) engine?.stop();
    isSearching = false;
  };
});
