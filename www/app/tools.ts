// What the pointer does, and the strips of controls that appear with each tool.
import { listenToPointers } from "../board/pointer.ts";
import type { App } from "./app.ts";
import { all, byId, field, onClick, setShown, setState, setText } from "./dom.ts";
import { clearError } from "./messages.ts";
import { changeSettings, settings } from "./settings.ts";

let tool = "draw";

/** With no name, it tells a restarted simulation the tool that is in use. */
export function chooseTool({ driver }: App, name = tool) {
  tool = name;
  for (const control of all("[data-tool]")) setState(control, "pressed", control.dataset.tool === tool);
  byId("board").classList.toggle("panning", tool === "pan");
  driver.do("setSelecting", tool === "select");
}

function setUpRandom({ driver }: App) {
  const density = field("density");
  const showDensity = () => setText("density-value", `${density.value}%`);
  const roll = (method: "randomize" | "fill") => {
    clearError();
    driver.do(method, density.valueAsNumber / 100);
    setShown(byId("soup"), true);
    density.onchange = () => {
      changeSettings({ density: density.valueAsNumber });
      roll(method);
    };
  };
  density.valueAsNumber = settings.density;
  density.oninput = showDensity;
  showDensity();
  onClick("random", () => roll("randomize"));
  onClick("fill", () => roll("fill"));
  // The density stays until something else is done.
  for (const type of ["pointerdown", "click"]) {
    window.addEventListener(type, ({ target }) => {
      const isElsewhere = target instanceof Element && !target.closest("#soup, #random, #fill");
      if (isElsewhere && (type === "click" || target.id === "board")) setShown(byId("soup"), false);
    });
  }
}

export function setUpTools(app: App) {
  const { driver, autosave } = app;
  listenToPointers(byId<HTMLCanvasElement>("board"), driver, {
    pans: () => tool === "pan" && !driver.status?.ghost,
    viewMoved: () => autosave.viewChanged(),
  });
  byId("board").addEventListener("pointerdown", clearError);
  for (const control of all("[data-tool]")) {
    control.onclick = () => chooseTool(app, control.dataset.tool);
  }
  setUpRandom(app);
  field("pen").oninput = () => driver.do("setPen", Math.min(255, Math.max(1, field("pen").valueAsNumber || 1)));

  const controls = all("[data-when]");
  driver.onFrame.add(({ ghost, selection, lastState, pen, canUndo, explaining }) => {
    const situation = ghost ? ["ghost", ghost.canOpen && "pasted"] : [selection ? "selection" : "nothing"];
    const isEditing = tool === "select" || ghost !== undefined || selection !== undefined;
    setShown(byId("edit"), isEditing);
    for (const control of controls)
      setShown(control, control.dataset.when?.split(" ").some((when) => situation.includes(when)) ?? false);
    setShown(byId("pens"), lastState > 1 && tool === "draw" && !isEditing && !driver.playing);
    field("pen").max = `${lastState}`;
    if (document.activeElement !== field("pen")) field("pen").value = `${pen}`;
    if (canUndo || isEditing || explaining || lastState > 1) setShown(byId("hint"), false);
  });
}
