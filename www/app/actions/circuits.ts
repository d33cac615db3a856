// Building a circuit, and working the one on the board.
import type { CircuitCommand } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { stopReading } from "../state/busy.ts";
import { panel } from "../state/layout.ts";
import { prefersStillness } from "../state/media.ts";
import { attempt } from "../state/messages.ts";

export const operate = (command: CircuitCommand) => attempt(() => driver.run({ type: "circuit", command }));

/** From a formula, or the name of a ready-made one. */
export async function buildCircuit(formula: string) {
  stopReading();
  await driver.run({ type: "open", source: { circuit: formula }, ownership: "opened", rule: undefined });
  driver.playing = !prefersStillness.peek();
}

/** A circuit that comes by a file, a link or a reload brings its panel, unless another is open. */
export function greetCircuits() {
  let greeted: number | undefined;
  const greet = () => {
    const { circuit, practice, storage } = now();
    if (practice || storage.provenance.board === greeted) return;
    greeted = storage.provenance.board;
    if (circuit) panel.value ??= "circuits";
  };
  driver.onFrame.add(greet);
  greet();
}
