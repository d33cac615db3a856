// Keyboard shortcuts. A key that the focused control uses is left to that control.
import type { Command } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { cancelWork } from "./busy.ts";
import { copy } from "./clipboard.ts";
import { byId } from "./dom.ts";
import { panel, showDialog, showPanel } from "./layout.ts";
import { changeSpeed, run, togglePlay } from "./transport.ts";

const COMMANDS: Record<string, Command> = {
  " ": "step",
  backspace: "back",
  delete: "delete",
  f: "fit",
  c: "cursor",
  t: "toggle",
  m: "move",
  ">": "clockwise",
  "<": "anticlockwise",
  x: "flipX",
  y: "flipY",
};

const ARROWS: Record<string, [number, number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

/** Whether keys and the clipboard belong to a text field or a dialog. */
export function isTyping(target: EventTarget | null) {
  const selector = "input:not([type=range], [type=checkbox]), select, textarea";
  return document.querySelector("dialog[open]") !== null || (target instanceof Element && target.matches(selector));
}

function belongsToControl(key: string, target: EventTarget | null) {
  if (!(target instanceof Element)) return false;
  if (key in ARROWS) return target.matches("input, #dock, #dock *");
  return (key === "enter" || key === " ") && target.matches("button, a, input[type=checkbox]");
}

function withCtrl(app: App, key: string, shift: boolean): (() => unknown) | undefined {
  const copies = getSelection()?.isCollapsed !== false;
  return {
    z: () => run(app, shift ? "redo" : "undo"),
    y: () => run(app, "redo"),
    a: () => run(app, "selectAll"),
    c: copies && !shift ? () => copy(app, false) : undefined,
    x: () => copy(app, true),
  }[key];
}

function plain(app: App, key: string, shift: boolean): (() => unknown) | undefined {
  const { driver, autosave } = app;
  const [command, arrow] = [COMMANDS[key], ARROWS[key]];
  const movingView = (move: () => void) => () => {
    move();
    autosave.viewChanged();
  };
  if (command) return () => run(app, command);
  if (arrow) return movingView(() => driver.do("arrow", ...arrow, shift));
  return {
    enter: () => (driver.status?.ghost ? run(app, "place") : togglePlay(app)),
    "+": () => changeSpeed(app, 1),
    "=": () => changeSpeed(app, 1),
    "-": () => changeSpeed(app, -1),
    "]": movingView(() => driver.do("zoom", 1)),
    "[": movingView(() => driver.do("zoom", -1)),
    "?": () => showDialog("help"),
    escape: () => (byId("busy").hidden ? run(app, "dismiss") : cancelWork(app)),
  }[key];
}

export function setUpKeys(app: App) {
  window.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase() ?? "";
    if (key === "escape" && panel && event.target instanceof Node && byId("dock").contains(event.target))
      return showPanel(undefined);
    if (
      event.defaultPrevented ||
      (isTyping(event.target) && !(key === "escape" && event.target === byId("go-to"))) ||
      belongsToControl(key, event.target)
    )
      return;
    // Many keyboards need Alt Gr or Option for brackets.
    const needsAlt = "[]".includes(key) && event.altKey;
    if (event.altKey && !needsAlt) return;
    const action = ((event.ctrlKey || event.metaKey) && !needsAlt ? withCtrl : plain)(app, key, event.shiftKey);
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
}
