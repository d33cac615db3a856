// What the commands of `commands.ts` do, where that is more than one call.
import type { Command, Mirror, Status, Tool } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { busy, cancelWork } from "../state/busy.ts";
import {
  type BenchField,
  type Dialog,
  dialog,
  type Panel,
  panel,
  strip,
  togglePanel,
  wantedField,
  wantsGoTo,
} from "../state/layout.ts";
import { hasRoomInFooter } from "../state/media.ts";
import { notice, showNotice } from "../state/messages.ts";
import { changeSettings, settings } from "../state/settings.ts";
import { pasteByButton } from "./clipboard.ts";
import { isFullScreen, toggleFullScreen } from "./full-screen.ts";

type Bare = { [C in Command as C["type"]]: keyof C extends "type" ? C["type"] : never }[Command["type"]];

export const send = (type: Bare) => () => driver.run({ type } as Command);

/** After these, a person wants to see the result stand still. */
export const pauseAnd = (type: Bare) => () => {
  driver.playing = false;
  return send(type)();
};

export const showing = (name: Dialog) => ({ run: () => (dialog.value = name) });
export const toggling = (name: Panel) => ({ run: () => togglePanel(name), isExpanded: () => panel.value === name });
export const hasSelection = ({ selection, ghost }: Status) => selection !== undefined && !ghost;
export const canTurn = ({ selection, ghost }: Status) => selection !== undefined || ghost !== undefined;
export const density = () => settings.value.density / 100;

export async function togglePlay() {
  if (now().busy) driver.do({ type: "cancel" });
  if ((now().ghost === "text" || now().ghost === "earlier") && !driver.playing) await driver.run({ type: "place" });
  driver.playing = !driver.playing;
}

export function choosing(tool: Tool, options?: "pens") {
  const run = () => {
    strip.value = options;
    return driver.run({ type: "setTool", tool });
  };
  return { run, isOn: (status: Status) => status.tool === tool };
}

/** The first press takes the pen, and each one after that shows or hides its options. */
export function draw() {
  if (!["draw", "line"].includes(now().tool) || now().sketch.brush) return choosing("draw").run();
  return choosing("draw", strip.value === "pens" ? undefined : "pens").run();
}

export function mirroring(axis: "leftRight" | "topBottom") {
  const other = axis === "leftRight" ? "topBottom" : "leftRight";
  const toggled = { off: axis, [axis]: "off", [other]: "both", both: other } as Record<Mirror, Mirror>;
  const run = () => {
    strip.value = "pens";
    if (!["draw", "line"].includes(now().tool)) driver.do({ type: "setTool", tool: "draw" });
    return driver.run({ type: "setMirror", mirror: toggled[now().mirror] });
  };
  return { run, isOn: ({ mirror }: Status) => mirror === axis || mirror === "both" };
}

export function inquiring(type: "identify" | "settle") {
  return () => {
    panel.value = "objects";
    return pauseAnd(type)();
  };
}

export function backOut() {
  if (busy.value) return cancelWork();
  if (isFullScreen.value) return toggleFullScreen();
  if (!now().ghost) strip.value = undefined;
  return send("dismiss")();
}

export function askForGeneration() {
  wantsGoTo.value = true;
  if (!hasRoomInFooter.value) dialog.value = "more";
}

export async function pasteInPlace() {
  if (now().ghost !== "pasted") await pasteByButton();
  await send("putInPlace")();
}

/** Opens the bench with the focus in one of its fields. */
export const atBench = (field: BenchField) => () => {
  [panel.value, wantedField.value] = ["bench", field];
};

export const openManual = (page: string) => open(`manual/${page}.html`, "_blank", "noopener");

export async function toggleColourful() {
  const isOn = now().colouring !== "colourful";
  await driver.run({ type: "setColouring", colouring: isOn ? "colourful" : "themed" });
  if (isOn && panel.value !== "themes")
    showNotice("Each cell has a random colour.", { label: "Themes", run: () => (panel.value = "themes") });
  else notice.value = undefined;
}

export function toggleAmbient() {
  if (now().practice) throw new Error("Ambient play is for your own board. Leave the lesson first.");
  const ambient = !now().isAmbient;
  changeSettings({ ambient });
  if (!ambient) return;
  if (!isFullScreen.value) toggleFullScreen();
  driver.playing = true;
}

export const zooming = (doublings: number) => () => driver.run({ type: "zoom", doublings, about: undefined });
