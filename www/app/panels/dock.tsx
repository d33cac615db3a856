// The panel beside the board, and under it the lesson if one is under way.
import { useLayoutEffect, useRef } from "preact/hooks";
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
  search: later(() => import("./search.tsx"), close),
};

function close() {
  panel.value = undefined;
  focusBoard();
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
    </>
  );
}
