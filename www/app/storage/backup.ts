// The backup file, which holds all of My patterns, and the rules that are kept under names.
import type { BackedUp } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { whileReading } from "../state/busy.ts";
import { counted } from "../wording.ts";
import { askToPersist, rethrowInWords } from "./database.ts";
import { type NamedWorld, namedRules, restoreNamedRules } from "./named-rules.ts";
import { list, read, save } from "./shelves.ts";

const BACKUP_FORMAT = "lifelab-backup";
const VERSION = 2;

interface Pattern {
  name: string;
  savedAt: number;
  texts: BackedUp;
}

/** The text of a backup file, and the names of any patterns that are too damaged to be in it. */
export async function makeBackup() {
  const [patterns, damaged]: [Pattern[], string[]] = [[], []];
  for (const { id, name, savedAt } of await list("pattern").catch(rethrowInWords)) {
    const texts = await read("pattern", id)
      .then(({ cells }) => driver.ask({ type: "texts", source: { stored: cells } }))
      .catch(() => undefined);
    if (texts) patterns.push({ name, savedAt, texts });
    else damaged.push(name || "Untitled");
  }
  const rules = await namedRules().catch(rethrowInWords);
  return { text: JSON.stringify({ format: BACKUP_FORMAT, version: VERSION, patterns, rules }, undefined, 2), damaged };
}

export const isBackup = async (file: Blob) =>
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${BACKUP_FORMAT}"`).test(await file.slice(0, 200).text());

function parseBackup(text: string): { patterns: Pattern[]; rules: NamedWorld[] } {
  const damaged = new Error("This backup is cut off or damaged, so nothing was restored.");
  let backup: { version?: unknown; patterns?: Partial<Pattern>[]; rules?: NamedWorld[] };
  try {
    backup = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (Number(backup.version) > VERSION)
    throw new Error("This backup was made by a newer version of Life Lab. Reload the page to get it.");
  const isWhole = (pattern: Partial<Pattern>): pattern is Pattern =>
    typeof pattern?.name === "string" && typeof pattern.texts === "object" && typeof pattern.savedAt === "number";
  if (!Array.isArray(backup.patterns) || !backup.patterns.every(isWhole)) throw damaged;
  const { patterns, rules = [] } = backup;
  const isRule = (rule: NamedWorld) => typeof rule?.name === "string" && typeof rule.rule === "string";
  if (!Array.isArray(rules) || !rules.every(isRule)) throw damaged;
  return { patterns, rules };
}

/** Adds a backup's patterns to those that are here, unless one of them cannot be read. Says what it did. */
export async function restoreBackup(file: Blob) {
  const { patterns, rules } = parseBackup(await file.text());
  const here = await list("pattern").catch(rethrowInWords);
  const missing = patterns.filter(
    (pattern) => !here.some(({ name, savedAt }) => name === pattern.name && savedAt === pattern.savedAt),
  );
  const boards = await whileReading("Reading the backup", async (progress, signal) => {
    const joined = [];
    for (const { name, savedAt, texts } of missing) {
      const cells = await driver.ask({ type: "joined", texts }).catch((cause) => {
        throw new Error(`Nothing was restored, because “${name}” cannot be read. ${cause.message}`);
      });
      signal.throwIfAborted();
      progress(joined.push({ name, savedAt, cells }) / missing.length);
    }
    return joined;
  });
  askToPersist();
  for (const board of boards) await save("pattern", board).catch(rethrowInWords);
  const [already, named] = [patterns.length - missing.length, await restoreNamedRules(rules)];
  return `Restored ${counted(missing.length, "pattern")} to My patterns${named > 0 ? `, and ${counted(named, "named rule")}` : ""}.${already > 0 ? ` ${already} already here.` : ""}`;
}
