// The controls of full screen, which fade when they are left alone.
import { useEffect, useState } from "preact/hooks";
import { actions } from "../actions/commands.ts";
import { ActionButton, buttonsFor } from "./button.tsx";

const SHOWN_MS = 3000;

export function FullScreenControls() {
  const [isIdle, setIdle] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const wake = (event?: Event) => {
      // A finger that brings the controls back must not also draw.
      if (event instanceof PointerEvent && event.type === "pointerdown" && document.querySelector(".idle"))
        event.stopPropagation();
      setIdle(false);
      clearTimeout(timer);
      timer = setTimeout(() => setIdle(true), SHOWN_MS);
    };
    for (const type of ["pointermove", "pointerdown", "keydown"])
      addEventListener(type, wake, { capture: true, signal: controller.signal });
    wake();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, []);
  return (
    <div id="full-screen-controls" class={isIdle ? "card idle" : "card"}>
      {buttonsFor([actions.slower, actions.play, actions.faster, actions.fit, actions.ambient])}
      <ActionButton action={actions.fullScreen} label="Leave" />
    </div>
  );
}
