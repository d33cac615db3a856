// The panel beside the board, and under it the lesson if one is under way.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { CloseButton } from "../controls/button.tsx";
import { later } from "../controls/later.tsx";
import { focusBoard, useStatus } from "../state/board.ts";
import { panel } from "../state/layout.ts";
import { Lesson } from "./lesson.tsx";

const PANELS = {
  rules: later(() => import("./rules.tsx"), close),
  grids: later(() => import("./grids.tsx"), close),
  timeline: later(() => import("./timeline.tsx"), close),
  objects: later(() => import("./objects.tsx"), close),
  themes: later(() => import("./themes.tsx"), close),
  bench: later(() => import("./bench.tsx"), close),
  circuits: later(() => import("./circuits.tsx"), close),
  search: later(() => import("./search.tsx"), close),
  earlier: later(() => import("./earlier.tsx"), close),
  solve: later(() => import("./solve.tsx"), close),
};

function close() {
  panel.value = undefined;
  focusBoard();
}

/** It shows while the end of the panel is out of sight. */
function MoreBelow() {
  const [end, isHidden] = [useRef<HTMLDivElement>(null), useSignal(false)];
  useEffect(() => {
    const options = { root: end.current?.parentElement, rootMargin: "24px" };
    const watcher = new IntersectionObserver((entries) => (isHidden.value = !entries.at(-1)?.isIntersecting), options);
    if (end.current) watcher.observe(end.current);
    return () => watcher.disconnect();
  }, []);
  return (
    <>
      <div id="more-below" aria-hidden="true">
        {isHidden.value && <span>More below ↓</span>}
      </div>
      <div ref={end} />
    </>
  );
}

export function Dock() {
  const [name, section] = [panel.value, useRef<HTMLElement>(null)];
  const lesson = useStatus(({ practice }) => practice?.lesson);
  useLayoutEffect(() => section.current?.focus(), [name]);
  const Panel = name && PANELS[name];
  return (
    <>
      {Panel && (
        <section key={name} id={name} ref={section} tabIndex={-1}>
          <CloseButton label="Close the panel" onClick={close} />
          <Panel />
        </section>
      )}
      {lesson !== undefined && <Lesson number={lesson} />}
      {Panel && <MoreBelow key={name} />}
    </>
  );
}
