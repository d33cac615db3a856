import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CloseButton } from "../controls/button.tsx";
import { Messages } from "../controls/messages.tsx";
import { closeDialog } from "../state/layout.ts";
import { isTouchScreen } from "../state/media.ts";

interface Props {
  id: string;
  title: string;
  close?(): void;
  /** Whether it is there to be typed in, even where that brings up a keyboard. */
  isForTyping?: boolean;
  children: ComponentChildren;
}

export function Modal({ id, title, close = closeDialog, isForTyping, children }: Props) {
  const [element, beganOutside] = [useRef<HTMLDialogElement>(null), useRef(false)];
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // A field would bring up a phone's keyboard, and Close is the end of the dialog, not its start.
    if ((isTouchScreen.peek() && !isForTyping) || document.activeElement?.matches(".close")) {
      // Only now, or the title would always be the first thing that can take the focus.
      dialog?.querySelector("h2")?.setAttribute("tabindex", "-1");
      dialog?.querySelector("h2")?.focus();
    }
    // Closing it properly gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  const isOutside = ({ target, clientX: x, clientY: y }: MouseEvent) => {
    const box = element.current?.getBoundingClientRect();
    return (
      target === element.current &&
      box !== undefined &&
      (x < box.left || x > box.right || y < box.top || y > box.bottom)
    );
  };
  // Left to the browser, a search field would use up the key.
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    event.preventDefault();
    close();
  };
  return (
    // It closes on the click, and not before, or the click would land on whatever lies under the backdrop.
    <dialog
      id={id}
      ref={element}
      aria-labelledby={`${id}-title`}
      onCancel={close}
      onKeyDown={closeOnEscape}
      onPointerDown={(event) => (beganOutside.current = isOutside(event))}
      onClick={(event) => beganOutside.current && isOutside(event) && close()}
    >
      <h2 id={`${id}-title`}>{title}</h2>
      {children}
      <CloseButton label="Close" onClick={close} />
      {id !== "confirm" && <Messages isInDialog />}
    </dialog>
  );
}
