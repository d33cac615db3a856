// The visitor's rule files, and how they reach the rule or pattern that names one.
import { signal } from "@preact/signals";
import { type Contents, isRefusal, type RuleFiles } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { askToPersist, listRules, readRule, removeRule, rethrowInWords, writeRules } from "./database.ts";

/** Those that storage refused, which serve until the tab closes. */
const unkept = new Map<string, string>();

/** Counts this tab's changes, for lists to follow. */
export const ruleChanges = signal(0);

export async function ruleNames() {
  const names = new Set([...unkept.keys(), ...(await listRules().catch(() => []))]);
  return [...names].sort((a, b) => a.localeCompare(b));
}

/** Gives whether they will outlast the tab. */
export async function keepRules(files: RuleFiles) {
  askToPersist();
  const isKept = await writeRules(files).then(
    () => true,
    () => false,
  );
  for (const [name, text] of files) {
    if (isKept) unkept.delete(name);
    else unkept.set(name, text);
  }
  ruleChanges.value++;
  return isKept;
}

export async function discardRule(name: string) {
  if (!unkept.delete(name)) await removeRule(name).catch(rethrowInWords);
  ruleChanges.value++;
}

export const textOfRule = async (name: string) => unkept.get(name) ?? readRule(name).catch(() => undefined);

/** A rule's file, and the one with its family's colours and icons, as far as they are here. */
export async function filesFor(name: string) {
  const files: RuleFiles = [];
  for (const wanted of new Set([name, name.replace(/-[^-]*$/, "-shared")])) {
    const text = await textOfRule(wanted);
    if (typeof text === "string") files.push([wanted, text]);
  }
  return files;
}

/** Nothing asks for a file that has a built-in rule's name, but it comes first all the same. */
async function standIns() {
  const names = await ruleNames();
  const uses = names.length > 0 ? await driver.ask({ type: "nameUses", names }) : [];
  return (await Promise.all(names.filter((_, index) => uses[index] === "builtIn").map(filesFor))).flat();
}

/** Tries `work`, and again with any rule file that it turns out to need. */
export async function withRules<T>(work: (files: RuleFiles) => Promise<T>) {
  try {
    return await work(await standIns());
  } catch (cause) {
    const wanted = isRefusal(cause) && cause.wantedRule;
    const files = wanted ? await filesFor(wanted) : [];
    if (!files.some(([name]) => name === wanted)) throw cause;
    return work(files);
  }
}

/** The same for a file, whose patterns may need several. */
export async function readWithRules(read: (files: RuleFiles) => Promise<Contents>) {
  const given = await standIns();
  const contents = await read(given);
  const wanted = new Set(contents.refusals.flatMap(({ wantedRule }) => wantedRule ?? []));
  const found = (await Promise.all([...wanted].map(filesFor))).flat();
  return found.some(([name]) => wanted.has(name)) ? read([...given, ...found]) : contents;
}
