import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import { Notices } from "./Notices";

interface Props {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** The modal stack. Only the top dialog is not inert, so it hosts the notices and their Cancel buttons. */
export const openDialogs = signal<object[]>([]);

/** A modal dialog that is open while it is mounted. */
export function Dialog({ title, class: className, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    openDialogs.value = [...openDialogs.value, dialog];
    return () => {
      openDialogs.value = openDialogs.value.filter((each) => each !== dialog);
      dialog.current?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} class={className} aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <div class="closer">
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      {openDialogs.value.at(-1) === dialog && <Notices />}
    </dialog>
  );
}
