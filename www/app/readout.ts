// The words and numbers around the board.
import type { App } from "./app.ts";
import { byId, count, setText } from "./dom.ts";
import { describeGrid } from "./grids.ts";
import { announce, guarded } from "./messages.ts";

export function setUpReadout({ driver }: App) {
  let lastSpoken = "";
  driver.onFrame.add((status) => {
    const [generation, population] = [count(status.generation), count(status.population)];
    setText("generation", generation);
    setText("population", population);
    byId("generation")
      .closest(".readout")
      ?.classList.toggle("long", generation.length + population.length > 20);
    setText("name", status.name || "Untitled");
    setText("setting", `${status.ruleName ?? status.rule} · ${describeGrid(status)}`);

    // Only a board at rest is spoken of.
    if (driver.playing || status.hasWork) return;
    const { cursor, selection, ghost } = status;
    const state = cursor && (["dead", "alive"][cursor.state] ?? `dying, state ${cursor.state}`);
    const spoken = [
      ghost && "A pattern is floating: arrows move it, and Enter places it.",
      selection && !ghost && `${selection.width} by ${selection.height} cells selected.`,
      cursor ? `Cell ${cursor.x}, ${cursor.y}: ${state}.` : `${population} cells at generation ${generation}.`,
      driver.scene?.sentence,
    ]
      .filter(Boolean)
      .join(" ");
    if (spoken !== lastSpoken) announce(spoken, "board");
    lastSpoken = spoken;
  });

  const showAbout = async () => {
    setText("about-name", driver.status?.name || "Untitled");
    setText("about-author", driver.status?.author ?? "");
    setText("about-text", (await driver.call("about")) || "This pattern has no description.");
  };
  byId("about").addEventListener("open", guarded(showAbout));
}
