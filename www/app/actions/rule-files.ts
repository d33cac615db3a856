// Rule files coming in: telling them from patterns, reading them, and adding them to the visitor's own.
import type { RuleFiles } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { showNotice } from "../state/messages.ts";
import { keepRules } from "../storage/rules.ts";
import { counted } from "../wording.ts";
import { setOwnRule } from "./rules.ts";

const RULE_FILE = /\.(rule|table|tree)(\.txt)?$/i;
const MOST_MEGABYTES = 16;
const NOT_KEPT = " This browser’s storage is full or blocked, so that lasts only until the tab closes.";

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

export async function ruleFilesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))].filter(isRuleFile);
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  // A folder is listed a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(ruleFilesIn))).flat());
  }
}

/** A single rule is checked first, so that a faulty text cannot replace a sound one. */
export async function addRules(files: RuleFiles, { andUse = false } = {}) {
  const [name] = files[0] ?? [];
  if (name === undefined) throw new Error("There is no .rule, .table or .tree file here.");
  const isSingle = new Set(files.map(([, text]) => text)).size === 1 && !name.endsWith("-shared");
  if (isSingle) await driver.ask({ type: "spelling", rule: name, files });
  const warning = (await keepRules(files)) ? "" : NOT_KEPT;
  const text = `Added ${isSingle ? name : counted(files.length, "rule file")} to your rules.${warning}`;
  const isInUse = isSingle && (andUse || now().rule.spelling === name);
  if (isInUse) await setOwnRule(name);
  showNotice(text, isSingle && !isInUse ? { label: "Use it", run: () => setOwnRule(name) } : undefined);
}
