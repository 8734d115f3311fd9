// A game's question, as ordinary text under the picture, with a field for the answer.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { answer } from "../state/playing";
import { picture } from "../state/workspace";

function AnswerField({ onDone }: { onDone: () => void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const give = (text: string): void => {
    onDone();
    void answer(text);
  };
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (field.current?.value.trim()) give(field.current.value);
      }}
    >
      <input
        ref={field}
        type="text"
        aria-label="Your answer"
        aria-describedby="prompt"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onKeyDown={(event) => {
          // The key that asked the question may still be down.
          if (event.repeat && event.key !== "Backspace") event.preventDefault();
          if (event.key === "Escape") give("");
        }}
      />
      <button class="primary">Answer</button>
      <button type="button" onClick={() => give("")}>
        Not now
      </button>
    </form>
  );
}

/** `onDone` gives the focus back to the picture. */
export function Asking({ onDone }: { onDone: () => void }): JSX.Element {
  const prompt = useComputed(() => picture.value?.prompt ?? "");
  const isAsking = useComputed(() => picture.value?.isAsking ?? false);
  return (
    <div class="asking" hidden={!prompt.value}>
      <p id="prompt" role="status" dir="auto">
        {prompt}
      </p>
      {isAsking.value && <AnswerField onDone={onDone} />}
    </div>
  );
}
