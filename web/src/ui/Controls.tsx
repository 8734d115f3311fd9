// The buttons under the picture.

import { computed, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { isGame, isInTurns, kind, picture, playState } from "../state/workspace";
import { isFromAbove, isLifeRunning, press, release, restart, takesTurns } from "../state/playing";
import { isSequenceRunning, sequenceIndex, sequenceLength } from "../state/sequence";
import { Icon, IconButton } from "./Icon";
import { capitalised } from "./wording";

/** The counters to show as text. The HUD shows the rest. */
const COUNTERS = ["generation", "alive", "score", "items", "turn"];

const hasWeapon = computed(() => picture.value?.hasWeapon ?? false);
const canRetry = computed(() => takesTurns() || (picture.value?.numbers.rules ?? 0) > 0);
const isTopDown = computed(isFromAbove);

/** An on-screen game key. It repeats while a pointer holds it, and fires once from the keyboard. */
function Key({ of, label, children }: { of: string; label: string; children?: ComponentChildren }): JSX.Element {
  const releaseKey = (): void => release(of);
  return (
    <button
      class="key"
      aria-label={label}
      title={label}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        press(of);
      }}
      onLostPointerCapture={releaseKey}
      onContextMenu={(event) => event.preventDefault()}
      onClick={(event) => {
        // After a click, the keyboard goes on with the game.
        if (event.detail > 0) return document.querySelector<HTMLElement>(".glass canvas")?.focus();
        press(of);
        releaseKey();
      }}
    >
      {children ?? label}
    </button>
  );
}

function Counters(): JSX.Element {
  const text = useComputed(() => {
    if (isGame.value && playState.value === "unplayed") return "";
    const { numbers = {}, counters: own = [] } = picture.value ?? {};
    const all = [...COUNTERS.flatMap((name) => (name in numbers ? [[name, numbers[name]]] : [])), ...own];
    const [rule, words] = picture.value?.lastRule ?? [];
    return capitalised(all.map((pair) => pair.join(" ")).join(", ")) + (rule ? `. Last rule: ${rule}, ${words}` : "");
  });
  return <span class="counters">{text}</span>;
}

/** The keys that choose a reply, after E, which has a button already. */
const REPLY_KEYS = ["f", "z", "c"];

function Pad({ isMaze }: { isMaze: boolean }): JSX.Element {
  const replyCount = useComputed(() => picture.value?.numbers.replies ?? 0);
  const replyKeys = REPLY_KEYS.slice(0, Math.max(replyCount.value - 1, 0));
  return (
    <div class="pad">
      <Key of="a" label={isMaze ? "Turn left" : "Go left"}>
        <Icon name="left" />
      </Key>
      <Key of="w" label={isMaze ? "Go forward" : "Go up"}>
        <Icon name="up" />
      </Key>
      <Key of="s" label={isMaze ? "Go back" : "Go down"}>
        <Icon name="down" />
      </Key>
      <Key of="d" label={isMaze ? "Turn right" : "Go right"}>
        <Icon name="right" />
      </Key>
      <Key of="e" label={replyCount.value > 0 ? "E" : "Use"} />
      {replyKeys.map((key) => (
        <Key of={key} label={key.toUpperCase()} />
      ))}
      {isMaze && hasWeapon.value && replyCount.value === 0 && <Key of="f" label="Fire" />}
      <Key of="m" label="Map" />
      {canRetry.value && (
        <Key of="r" label="Retry level">
          Retry
        </Key>
      )}
    </div>
  );
}

function buttonsAndKeys(): [JSX.Element, string] {
  switch (kind.value) {
    case "life":
      return [
        <div class="pad">
          <button class="primary" onClick={() => press(" ")}>
            <Icon name={isLifeRunning.value ? "pause" : "play"} />
            {isLifeRunning.value ? "Pause" : "Run"}
          </button>
          <button onClick={() => press("n")}>
            <Icon name="step" />
            Step
          </button>
        </div>,
        "Space runs, N steps.",
      ];
    case "match":
      return [
        <div class="pad">
          <Key of="f" label="Throw" />
          <Key of="r" label="Reset the score" />
        </div>,
        "Space throws, and R resets.",
      ];
    default:
      return isTopDown.value
        ? [<Pad isMaze={false} />, "arrows or WASD walk, E uses, and M shows the map."]
        : [
            <Pad isMaze />,
            `arrows or WASD walk, E opens, ${hasWeapon.value ? "Space fires, " : ""}and M shows the map.`,
          ];
  }
}

export function Controls(): JSX.Element {
  const [buttons, keys] = buttonsAndKeys();
  return (
    <>
      {buttons}
      <p class="keys faint">
        <span id="keys" class="mouse-only">
          {playState.value === "unplayed" || !isGame.value ? `Click the picture: ${keys}` : ""}
        </span>
        <Counters />
        {isGame.value && (
          <label title="As its workbook will play: each key is a whole step">
            <input type="checkbox" checked={isInTurns.value} onChange={() => void restart(!isInTurns.value)} /> In turns
          </label>
        )}
        <IconButton
          icon="restart"
          label="Start again"
          disabled={playState.value === "unplayed"}
          onClick={() => restart()}
        />
      </p>
    </>
  );
}

export function Scrubber(): JSX.Element {
  const count = sequenceLength.value?.count ?? 1;
  const position = `Frame ${sequenceIndex.value + 1} of ${count}`;
  return (
    <>
      <div class="pad scrubber">
        <IconButton
          icon={isSequenceRunning.value ? "pause" : "play"}
          label={isSequenceRunning.value ? "Pause" : "Run"}
          onClick={() => (isSequenceRunning.value = !isSequenceRunning.value)}
        />
        <input
          type="range"
          aria-label="Frame"
          aria-valuetext={position}
          min={0}
          max={count - 1}
          value={sequenceIndex.value}
          onInput={(event) => {
            isSequenceRunning.value = false;
            sequenceIndex.value = event.currentTarget.valueAsNumber;
          }}
        />
      </div>
      <p class="keys faint">
        <span id="keys">What a sequence, a flipbook or a GIF will hold.</span>
        <span class="counters">{sequenceLength.value && position}</span>
      </p>
    </>
  );
}
