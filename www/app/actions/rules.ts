// Changing the rule or the grid, and taking in rule files.
import { type Command, type Grid, isRefusal, type RuleFiles } from "../../board/protocol.ts";
import { filesFor, keepRules, withRules } from "../keeping/rules.ts";
import { driver, now } from "../state/board.ts";
import { confirm } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { counted } from "../wording.ts";

const RULE_FILE = /\.(rule|table|tree)(\.txt)?$/i;
const MOST_MEGABYTES = 16;
const NOT_KEPT = " This browser’s storage is full or blocked, so that lasts only until the tab closes.";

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

export const declaredName = (text: string) => /^[ \t]*@RULE[ \t]+([^\s:]+)/m.exec(text)?.[1]?.replaceAll("/", "_");

export const isRuleFile = ({ name }: File) => RULE_FILE.test(name);

/** A rule by itself. One that comes with a pattern belongs to that pattern. */
export const isRuleText = (text: string) => /^\s*@RULE\s/.test(text) && !/^\s*(x\s*=|\[M2\])/m.test(text);

/** Under the name that it declares, and under its file's name, by which Golly would know it. */
export async function readRuleFiles(files: File[]) {
  const isWhole = ({ name }: File) => Number(/\.rule/i.test(name));
  const read = new Map<string, string>();
  // A .rule file wins over the older .table or .tree of its name.
  for (const file of [...files].sort((a, b) => isWhole(a) - isWhole(b))) {
    if (file.size > MOST_MEGABYTES << 20)
      throw new Error(`${file.name} is too large: a rule file can be at most ${MOST_MEGABYTES} MB long.`);
    const [text, stem] = [await file.text(), file.name.replace(RULE_FILE, "")];
    const declared = declaredName(text);
    if (declared && !read.has(declared)) read.set(declared, text);
    if (!declared || !/[\s:]/.test(stem)) read.set(stem.replace(/[\s:]/g, "_"), text);
  }
  return [...read];
}

/** A single rule is checked first, so that a faulty text cannot replace a sound one. */
export async function addRules(files: RuleFiles) {
  const [name] = files[0] ?? [];
  if (name === undefined) throw new Error("There is no .rule, .table or .tree file here.");
  const isSingle = new Set(files.map(([, text]) => text)).size === 1 && !name.endsWith("-shared");
  if (isSingle) await driver.ask({ type: "spelling", rule: name, files });
  const warning = (await keepRules(files)) ? "" : NOT_KEPT;
  const text = `Added ${isSingle ? name : counted(files.length, "rule file")} to your rules.${warning}`;
  const isInUse = isSingle && now().rule.spelling === name;
  if (isInUse) await setOwnRule(name);
  showNotice(text, isSingle && !isInUse ? { label: "Use it", run: () => setOwnRule(name) } : undefined);
}
