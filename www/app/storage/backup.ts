// The backup file, which holds all of My patterns.
import type { BackedUp } from "../../board/protocol.ts";
import { driver } from "../state/board.ts";
import { whileReading } from "../state/busy.ts";
import { counted } from "../wording.ts";
import { askToPersist, rethrowInWords } from "./database.ts";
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
  return { text: JSON.stringify({ format: BACKUP_FORMAT, version: VERSION, patterns }, undefined, 2), damaged };
}

export const isBackup = async (file: Blob) =>
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${BACKUP_FORMAT}"`).test(await file.slice(0, 200).text());

function parseBackup(text: string): Pattern[] {
  const damaged = new Error("This backup is cut off or damaged, so nothing was restored.");
  let backup: { version?: unknown; patterns?: Partial<Pattern>[] };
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
  return backup.patterns;
}

/** Adds a backup's patterns to those that are here, unless one of them cannot be read. Says what it did. */
export async function restoreBackup(file: Blob) {
  const patterns = parseBackup(await file.text());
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
  const already = patterns.length - missing.length;
  return `Restored ${counted(missing.length, "pattern")} to My patterns.${already > 0 ? ` ${already} already here.` : ""}`;
}
