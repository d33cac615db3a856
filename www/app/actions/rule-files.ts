// Adds rule files to the visitor's own, and never replaces one unasked.
import type { RuleFiles } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { confirm } from "../state/layout.ts";
import type { PageNotice } from "../state/messages.ts";
import { keepRules, textOfRule } from "../storage/rules.ts";
import { counted } from "../wording.ts";
import { setOwnRule } from "./rules.ts";

const MOST_NAMES_LISTED = 5;

/** The texts that the visitor has put in place of others here. They may go on changing those without a question. */
const approved = new Map<string, string>();

export const declaredName = (text: string) => /^[ \t]*@RULE[ \t]+([^\s:]+)/m.exec(text)?.[1]?.replaceAll("/", "_");

const wordsOf = (text: string) => text.trim().split(/\s+/).join(" ");

function listed(names: string[]) {
  const more = names.length - MOST_NAMES_LISTED;
  return `${names.slice(0, MOST_NAMES_LISTED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

/** The names that the visitor has for other rules: those to keep so, or else those to replace. */
async function settleClashes(files: RuleFiles, isTyped: boolean): Promise<Record<"spared" | "replaced", string[]>> {
  const taken: string[] = [];
  for (const [name, text] of files) {
    const stored = await textOfRule(name);
    const isApproved = isTyped && stored === approved.get(name);
    if (stored !== undefined && wordsOf(stored) !== wordsOf(text) && !isApproved) taken.push(name);
  }
  const question = `You already have ${taken.length > 1 ? "other rules" : "another rule"} named ${listed(taken)}.`;
  if (taken.length > 0 && !(await confirm(`${question} The new text would replace yours.`, "Replace mine")))
    return { spared: taken, replaced: [] };
  for (const [name, text] of files)
    if (isTyped && (taken.includes(name) || approved.has(name))) approved.set(name, text);
  return { spared: [], replaced: taken };
}

/**
 * Gives the names that were added, and what to say. A single rule is checked first, so that a faulty text cannot
 * replace a sound one. One that `isTyped` comes from the rule editor, and is used at once.
 */
export async function addRules(given: RuleFiles, { isTyped = false } = {}) {
  // A whole rule file wins over the older bare table or tree of its name.
  const isBare = ([, text]: [string, string]) => Number(!declaredName(text));
  const files = [...new Map([...given].sort((a, b) => isBare(b) - isBare(a)))];
  const uses = await driver.ask({ type: "nameUses", names: files.map(([name]) => name) });
  const usable = files.filter((_, index) => uses[index] !== "spelling");
  const reserved = files.filter((file) => !usable.includes(file)).map(([name]) => name);
  const [name] = usable[0] ?? [];
  if (name === undefined)
    throw new Error(`${listed(reserved)} always means the built-in rule. Give yours another name after @RULE.`);
  const isSingle = new Set(usable.map(([, text]) => text)).size === 1 && !name.endsWith("-shared");
  if (isSingle) await driver.ask({ type: "spelling", rule: name, files: usable });

  const { spared, replaced } = await settleClashes(usable, isTyped);
  const added = usable.filter(([name]) => !spared.includes(name));
  const isKept = await keepRules(added);
  const isOffered = isSingle && !spared.includes(name);
  const isInUse = isOffered && (isTyped || now().rule.spelling === name);
  if (isInUse) await setOwnRule(name);
  const remarks = [
    added.length > 0 && `Added ${isOffered ? name : counted(added.length, "rule file")} to your rules.`,
    replaced.length > 0 && `That replaced your earlier ${listed(replaced)}.`,
    spared.length > 0 && `You kept your own ${listed(spared)}.`,
    reserved.length > 0 && `Left out, as the built-in rule runs under that name: ${listed(reserved)}.`,
    !isKept && "This browser’s storage is full or blocked, so that lasts only until the tab closes.",
  ];
  const action: PageNotice["action"] =
    isOffered && !isInUse ? { label: "Use it", run: () => setOwnRule(name) } : undefined;
  return { names: added.map(([name]) => name), text: remarks.filter(Boolean).join(" "), action };
}
