// Colours, Explain, auto-fit and the memory limit.
import type { Colouring } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { byId, field, onClick, setShown, setState, setText } from "./dom.ts";
import { changeSettings, settings } from "./settings.ts";

export function applyModes({ driver }: App) {
  driver.do("setExplaining", settings.explaining);
  driver.do("setAutoFit", settings.autoFit);
  driver.do("setMemoryCap", settings.memoryMegabytes);
  field("memory").value = `${settings.memoryMegabytes}`;
}

export function setUpModes(app: App) {
  const { driver, autosave } = app;
  const change = (changes: Partial<typeof settings>) => {
    changeSettings(changes);
    applyModes(app);
  };
  const colour = (colouring: Colouring) => {
    driver.do("setColouring", colouring);
    setState(byId("colourful"), "pressed", colouring === "colourful");
    autosave.viewChanged();
  };
  onClick("colourful", () => colour(byId("colourful").ariaPressed === "true" ? "plain" : "colourful"));
  onClick("explain", () => change({ explaining: !settings.explaining }));
  field("colouring").onchange = () => colour(field("colouring").value as Colouring);
  field("auto-fit").onchange = () => change({ autoFit: field("auto-fit").checked });
  field("memory").onchange = () => change({ memoryMegabytes: Number(field("memory").value) });
  field("auto-fit").checked = settings.autoFit;
  applyModes(app);

  let shown = { colouring: "", autoFit: false };
  driver.onFrame.add(({ colouring, autoFit, explaining, bytes, heapBytes }) => {
    const [used, peak] = [bytes, heapBytes].map((size) => Math.ceil(size / 2 ** 20));
    setText("memory-used", `The cells take ${used} MB. With undo and the timeline, the peak so far is ${peak} MB.`);

    // Opening a board can change the colours, and moving the view by hand ends auto-fit.
    if (colouring !== shown.colouring) {
      setState(byId("colourful"), "pressed", colouring === "colourful");
      field("colouring").value = colouring;
    }
    if (shown.autoFit && !autoFit) {
      changeSettings({ autoFit });
      field("auto-fit").checked = false;
    }
    shown = { colouring, autoFit };

    setState(byId("explain"), "pressed", explaining);
    setShown(byId("legend"), explaining);
    setText("sentence", driver.scene?.sentence || "Point at or tap a cell to see why it lives or dies.");

    const obstacle = driver.scene?.level ? "Zoom in" : driver.speed.generations > 1 && "Slow to 60 a second or less";
    const subject = { age: "ages", trails: "trails", plain: "", colourful: "" }[colouring];
    setShown(byId("colour-note"), Boolean(subject && obstacle));
    setText(
      "colour-note",
      subject && obstacle ? `${obstacle} to see ${subject}: they need every cell of every generation.` : "",
    );
  });
}
