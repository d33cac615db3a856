// Starts the page, and starts the simulation again after a crash.
import { Driver } from "../board/driver.ts";
import { compile } from "../board/module.ts";
import { connect } from "../board/remote.ts";
import type { App } from "./app.ts";
import { Autosave } from "./autosave.ts";
import { setUpBusy } from "./busy.ts";
import { setUpClipboard } from "./clipboard.ts";
import { all, byId } from "./dom.ts";
import { setUpExport } from "./export.ts";
import { setUpGallery } from "./gallery.ts";
import { setUpGrids } from "./grids.ts";
import { setUpKeys } from "./keys.ts";
import { setUpLayout } from "./layout.ts";
import { showError } from "./messages.ts";
import { applyModes, setUpModes } from "./modes.ts";
import { setUpObjects } from "./objects.ts";
import { setUpOffline } from "./offline.ts";
import { setUpOpening } from "./opening.ts";
import { setUpReadout } from "./readout.ts";
import { setUpRules } from "./rules.ts";
import { loadSettings } from "./settings.ts";
import { openLinkInAddress, setUpShare } from "./share.ts";
import { setUpTimeline } from "./timeline.ts";
import { chooseTool, setUpTools } from "./tools.ts";
import { leaveTour, setUpTour } from "./tour.ts";
import { setUpTransport } from "./transport.ts";

/** A crash this soon after a restart would only happen again. */
const SHORTEST_LIFE_MS = 1000;

/** A small pattern on a torus that fills the window with large cells. */
function openFirstBoard({ driver }: App) {
  const { width, height } = byId("board").getBoundingClientRect();
  const cell = Math.min(28, Math.max(16, Math.min(width, height) / 30));
  const [columns, rows] = [width, height].map((side) => Math.max(12, Math.floor((side * 0.98) / Math.floor(cell))));
  return driver.call("receive", "R-pentomino", "first", `:T${columns},${rows}`);
}

async function start() {
  setUpLayout();
  const [module] = await Promise.all([compile(), loadSettings()]);
  let restartedAt = -SHORTEST_LIFE_MS;
  const restart = async (cause: string) => {
    autosave.abandon();
    if (performance.now() - restartedAt < SHORTEST_LIFE_MS)
      return showError(`The simulation cannot run (${cause}). Reload the page.`);
    restartedAt = performance.now();
    driver.reconnect(connect(module, restart));
    await (autosave.latest ? driver.call("receive", autosave.latest, "first") : openFirstBoard(app));
    await leaveTour();
    applyModes(app);
    chooseTool(app);
    await autosave.resume();
    showError("The simulation crashed and was started again. Your board is back; the undo history is not.");
  };
  const driver = new Driver(byId<HTMLCanvasElement>("board"), connect(module, restart));
  const autosave = new Autosave(driver);
  const app: App = { module, driver, autosave };
  driver.onError = showError;

  if (!(await openLinkInAddress(app, "first")) && !(await autosave.restore())) {
    await openFirstBoard(app);
    await autosave.begin();
  }
  const parts = [
    setUpReadout,
    setUpTransport,
    setUpTools,
    setUpModes,
    setUpKeys,
    setUpBusy,
    setUpOpening,
    setUpClipboard,
    setUpExport,
  ];
  const panels = [
    setUpShare,
    setUpRules,
    setUpGrids,
    setUpTimeline,
    setUpObjects,
    setUpTour,
    setUpGallery,
    setUpOffline,
  ];
  for (const setUp of [...parts, ...panels]) setUp(app);
  // A page that is still starting shows no controls, rather than dead ones.
  document.body.classList.remove("starting");
  driver.refresh();
}

start().catch((error) => {
  for (const part of all("header button, nav, footer, #hint")) part.hidden = true;
  showError(error);
});
