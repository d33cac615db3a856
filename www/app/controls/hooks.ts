// Hooks that the controls share.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusBoard } from "../state/board.ts";
import { showError } from "../state/messages.ts";

/** The result of `load`, which runs again when `causes` change. The old result stays until then. */
export function useLoaded<T>(load: () => Promise<T>, causes: unknown[]) {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    load().then(
      (loaded) => isWanted && setValue(loaded),
      (cause) => isWanted && showError(cause),
    );
    return () => {
      isWanted = false;
    };
  }, causes);
  return value;
}

/** Calls back once `cause` has stayed the same for a while, unless it is undefined. */
export function useTimeout(cause: unknown, milliseconds: number, callback: () => void) {
  useEffect(() => {
    if (cause === undefined) return undefined;
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  }, [cause]);
}

/** A ref for an element whose content comes and goes. If that takes the focus with it, the board gets it. */
export function useFocusRescue<T extends HTMLElement>() {
  const ref = useRef<T>(null);
  const hadFocus = ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) focusBoard();
  });
  return ref;
}

/** A ref for a field that takes the focus as it appears. */
export function useAutoFocus() {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    ref.current?.focus();
    ref.current?.select();
  }, []);
  return ref;
}
