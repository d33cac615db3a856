// Teaches the four rules on a practice board, and then gives the visitor's own board back.
import { load } from "../board/remote.ts";
import type { App } from "./app.ts";
import { byId, onClick, setText } from "./dom.ts";
import { closeDialogs, panel, showPanel } from "./layout.ts";
import { announce, guarded, showError } from "./messages.ts";
import { applyModes } from "./modes.ts";

import { chooseTool } from "./tools.ts";

const LESSONS = [
  {
    title: "Loneliness",
    cells: "2o!",
    text: "A live cell with fewer than two live neighbours dies. Each of these has only one, so both are marked with a cross.",
  },
  {
    title: "Survival",
    cells: "2o$2o!",
    text: "A live cell with two or three live neighbours lives on. Each of these has three, so the block never changes.",
  },
  {
    title: "Overcrowding",
    cells: "bo$3o$bo!",
    text: "A live cell with more than three live neighbours dies. The middle one has four.",
  },
  {
    title: "Birth",
    cells: "3o!",
    text: "A dead cell with exactly three live neighbours is born. The rings show where.",
  },
  {
    title: "All together",
    cells: "bo$2bo$3o!",
    text: "That is all there is. From those four rules, this glider walks. Press Play to watch it, and Finish to get your own board back.",
  },
];

/** Starting and ending take turns, so that the visitor's board is never saved over. */
let turns: Promise<unknown> = Promise.resolve();

/** Makes sure that the visitor's own board is the one on show. */
export function leaveTour() {
  if (panel === "tour") showPanel(undefined);
  return turns;
}

export function setUpTour(app: App) {
  const { module, driver, autosave } = app;
  let current = 0;

  const teach = async (index: number) => {
    const lesson = LESSONS[index];
    if (!lesson) return showPanel(undefined);
    current = index;
    const { board } = await load(module, { input: lesson.cells, name: "Tour" });
    if (panel !== "tour" || current !== index) return;
    driver.playing = false;
    await driver.call("receive", board, "first", "B3/S23:T13,13");
    setText("lesson-title", `${index + 1} of ${LESSONS.length}: ${lesson.title}`);
    setText("lesson", lesson.text);
    setText("next-lesson", index === LESSONS.length - 1 ? "Finish" : "Next");
    announce(`${lesson.title}. ${lesson.text}`);
  };

  const practise = (practising: boolean) => {
    const change = async () => {
      driver.playing = false;
      if (practising) await autosave.suspend();
      await driver.call("setPractising", practising);
      if (practising) return;
      applyModes(app);
      await autosave.resume();
    };
    turns = turns.then(change).catch(showError);
    return turns;
  };
  const start = async () => {
    closeDialogs();
    showPanel("tour");
    chooseTool(app, "draw");
    await practise(true);
    await teach(0);
  };

  onClick("start-tour", guarded(start));
  onClick(
    "next-lesson",
    guarded(() => teach(current + 1)),
  );
  byId("tour").addEventListener("close", () => practise(false));
}
