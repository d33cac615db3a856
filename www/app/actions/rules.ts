// Changing the rule or the grid.
import { type Command, type Grid, isRefusal, type RuleFiles } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { confirm } from "../state/layout.ts";
import { filesFor, withRules } from "../storage/rules.ts";

/** It asks before it cuts a pattern that does not fit. */
async function changeWorld(change: (cut: boolean) => Command) {
  try {
    await driver.run(change(false));
  } catch (cause) {
    if (!isRefusal(cause) || cause.code !== "does-not-fit") throw cause;
    driver.playing = false;
    if (await confirm(`${cause.message} Undo brings them back.`, "Cut the pattern")) await driver.run(change(true));
  }
}

export const setGrid = (grid: Grid | undefined) => changeWorld((cut) => ({ type: "setGrid", grid, cut }));

const setRuleWith = (rule: string, files: RuleFiles) => changeWorld((cut) => ({ type: "setRule", rule, files, cut }));

export const setRule = (rule: string) => withRules((files) => setRuleWith(rule, files));

/** Also where the board has an older text under this name. */
export const setOwnRule = async (name: string) => setRuleWith(name, await filesFor(name));
