// Changing the rule or the grid.
import { type Command, type Grid, isRefusal, type RuleFiles } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { confirm } from "../state/layout.ts";
import { filesFor, withRules } from "../storage/rules.ts";

/** It asks before it removes cells that the grid or the rule has no place for. */
async function changeWorld(yes: string, change: (cut: boolean) => Command) {
  try {
    await driver.run(change(false));
  } catch (cause) {
    if (!isRefusal(cause) || cause.code !== "does-not-fit") throw cause;
    driver.playing = false;
    if (await confirm(`${cause.message} Undo brings them back.`, yes)) await driver.run(change(true));
  }
}

export const setGrid = (grid: Grid | undefined) =>
  changeWorld("Cut the pattern", (cut) => ({ type: "setGrid", grid, cut }));

const setRuleWith = (rule: string, files: RuleFiles) =>
  changeWorld("Change the rule", (cut) => ({ type: "setRule", rule, files, cut }));

export const setRule = (rule: string) => withRules((files) => setRuleWith(rule, files));

/** Also where the board has an older text under this name. */
export const setOwnRule = async (name: string) => setRuleWith(name, await filesFor(name));
