// Play, speed, Go to generation, and the buttons that only send a command.
import type { Command } from "../board/protocol.ts";
import { SPEEDS, type Speed } from "../board/speed.ts";
import type { App } from "./app.ts";
import { all, byId, field, onClick, setState, setText } from "./dom.ts";
import { closeDialogs } from "./layout.ts";
import { clearError, guarded } from "./messages.ts";
import { changeSettings, settings } from "./settings.ts";

/** After these, a person wants to see the result stand still. */
const PAUSING: Command[] = ["step", "back", "reset", "clear", "undo", "redo", "identify", "settle", "openGhost"];

export function run({ driver, autosave }: App, command: Command) {
  clearError();
  if (PAUSING.includes(command)) driver.playing = false;
  if (command === "openGhost") autosave.replaceBoard(() => driver.call("command", command)).catch(driver.onError);
  else driver.command(command);
  if (command === "fit") autosave.viewChanged();
}

export function togglePlay({ driver }: App) {
  clearError();
  if (driver.status?.busy) driver.command("cancel");
  driver.playing = !driver.playing;
}

const rateOf = ({ generations, intervalMs }: Speed) =>
  Math.round(intervalMs > 0 ? (generations * 1000) / intervalMs : generations * 60);

function showSpeed({ driver }: App, index: number) {
  const speed = SPEEDS[index];
  if (!speed) return;
  driver.speed = speed;
  Object.assign(field("speed"), { valueAsNumber: index, ariaValueText: speed.spoken });
  setText("speed-value", speed.label);
}

export function changeSpeed(app: App, steps: number) {
  showSpeed(app, field("speed").valueAsNumber + steps);
  changeSettings({ rate: rateOf(app.driver.speed) });
  // The colour modes have something to say about large steps, also while paused.
  app.driver.refresh();
}

export function setUpTransport(app: App) {
  const { driver } = app;
  onClick("play", () => togglePlay(app));
  for (const control of all("[data-command]")) control.onclick = () => run(app, control.dataset.command as Command);

  field("speed").max = `${SPEEDS.length - 1}`;
  field("speed").oninput = () => changeSpeed(app, 0);
  showSpeed(
    app,
    Math.max(
      0,
      SPEEDS.findIndex((speed) => rateOf(speed) >= settings.rate),
    ),
  );

  const goTo = guarded(async () => {
    driver.playing = false;
    await driver.call("goTo", field("go-to").value);
    field("go-to").select();
    closeDialogs();
  });
  field("go-to").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    goTo();
  };

  driver.onFrame.add((status) => {
    setText("play-label", driver.playing ? "Pause" : "Play");
    byId("play").classList.toggle("running", driver.playing);
    setState(byId("back"), "disabled", status.generation <= status.first);
    setState(byId("undo"), "disabled", !status.canUndo);
    setState(byId("redo"), "disabled", !status.canRedo);
  });
}
