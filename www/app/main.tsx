// Starts the page, and starts the simulation again after a crash.
import { effect } from "@preact/signals";
import { render } from "preact";
import { listenToPointers } from "../board/pointer.ts";
import type { Crash } from "../board/protocol.ts";
import { connect } from "../board/remote.ts";
import { greetCircuits } from "./actions/circuits.ts";
import { listenForPaste } from "./actions/clipboard.ts";
import { joinDoublePresses } from "./actions/double-presses.ts";
import { listenForFiles } from "./actions/files.ts";
import { followFullScreen } from "./actions/full-screen.ts";
import { listenToKeys } from "./actions/keys.ts";
import { followAddress, openFirstBoard } from "./actions/links.ts";
import { resumePractice } from "./actions/practice.ts";
import { Footer } from "./controls/footer.tsx";
import { Header } from "./controls/header.tsx";
import { Overlays } from "./controls/overlays.tsx";
import { Toolbar } from "./controls/toolbar.tsx";
import { Tray } from "./controls/tray.tsx";
import { Dialogs } from "./dialogs/dialogs.tsx";
import { Dock } from "./panels/dock.tsx";
import { canvas, compiled, driver, isReady, now, publish, status } from "./state/board.ts";
import { panel } from "./state/layout.ts";
import { error, showError } from "./state/messages.ts";
import { applySettings, loadSettings } from "./state/settings.ts";
import { abandon, hasUncollectedEdits, startAutosave } from "./storage/autosave.ts";
import { setUpOffline } from "./storage/offline.ts";
import { forgetOldVisits } from "./storage/restoring.ts";

/** A crash this soon after a restart would only happen again. */
const SHORTEST_LIFE_MS = 1000;

const PARTS = {
  header: Header,
  toolbar: Toolbar,
  overlays: Overlays,
  tray: Tray,
  dock: Dock,
  footer: Footer,
  dialogs: Dialogs,
};

const part = (id: string) => document.getElementById(id) as HTMLElement;

function giveUp(cause: unknown) {
  const text = cause instanceof Error ? cause.message : `${cause}`;
  render(
    <p class="card message error fatal" role="alert">
      {text}
    </p>,
    part("overlays"),
  );
}

let stopSettings = () => {};
let restartedAt = -SHORTEST_LIFE_MS;

async function startSimulation() {
  driver.connect(connect(await compiled, (crash) => restart(crash).catch(showError)));
  stopSettings = await applySettings();
}

async function restart({ cause, text }: Crash) {
  const [losesEdits, bringBack] = [hasUncollectedEdits(), abandon()];
  stopSettings();
  if (performance.now() - restartedAt < SHORTEST_LIFE_MS)
    return giveUp(`The simulation cannot run (${text}). Reload the page.`);
  [restartedAt, panel.value] = [performance.now(), undefined];
  await startSimulation();
  await bringBack();
  await driver.run({ type: "forgetHistory" });
  const what = cause === "memory" ? "ran out of memory" : "crashed";
  const lost = losesEdits ? "its last change and the undo history are" : "the undo history is";
  showError(`The simulation ${what} and was started again. Your board is back; ${lost} not.`);
}

async function start() {
  part("cannot-start").remove();
  driver.onError = showError;
  startAutosave();
  await Promise.all([compiled, loadSettings()]);
  await startSimulation();
  publish(now());
  for (const [id, Part] of Object.entries(PARTS)) render(<Part />, part(id));
  // The controls have taken their room, and the first board must be fitted to what is left.
  driver.measure();
  await openFirstBoard();
  await driver.run({ type: "forgetHistory" });
  await resumePractice();
  publish(now());

  listenToPointers(canvas, driver);
  canvas.addEventListener("pointerdown", () => (error.value = undefined));
  effect(() => void canvas.classList.toggle("panning", status.value.tool === "pan"));
  // A press puts a floating pattern down or lights an object up, and after that it would draw.
  driver.onReply.add(({ ghost, highlight }) => (canvas.dataset.job = ghost ? "place" : `${highlight ?? "tool"}`));
  canvas.dataset.job = "tool";
  for (const listen of [
    joinDoublePresses,
    listenToKeys,
    listenForFiles,
    listenForPaste,
    followAddress,
    followFullScreen,
  ])
    listen();
  greetCircuits();
  // A page that is still starting shows no controls, rather than dead ones.
  document.body.classList.remove("starting");
  isReady.value = true;
  setUpOffline();
  forgetOldVisits().catch(() => {});
}

start().catch(giveUp);
