// Changing the rule or the grid.
import { type Grid, isRefusal } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { confirm } from "../state/layout.ts";

/** It asks before it cuts a pattern that does not fit. */
export async function changeWorld(
  change: { type: "setRule"; rule: string } | { type: "setGrid"; grid: Grid | undefined },
) {
  try {
    await driver.run({ ...change, cut: false });
  } catch (cause) {
    if (!isRefusal(cause) || cause.code !== "does-not-fit") throw cause;
    driver.playing = false;
    if (await confirm(`${cause.message} Undo brings them back.`, "Cut the pattern"))
      await driver.run({ ...change, cut: true });
  }
}
