// My patterns: keeping, renaming and deleting them, and the backup file that holds them all.
import { signal } from "@preact/signals";
import { firstPattern } from "../../board/protocol.ts";
import { load } from "../../board/remote.ts";
import { driver } from "../state/board.ts";
import { whileReading } from "../state/busy.ts";
import { counted } from "../wording.ts";
import { saveNow, trouble } from "./autosave.ts";
import {
  askToPersist,
  type Entry,
  list,
  newId,
  readCells,
  remove,
  rethrowInWords,
  type Shelf,
  write,
} from "./database.ts";

const BACKUP_FORMAT = "lifelab-backup";

interface BackedUp {
  name: string;
  savedAt: number;
  /** RLE or macrocell: the pattern, and then any start and later edit that it has. */
  texts: string[];
}

/** Counts this tab's changes, for lists to follow. */
export const shelfChanges = signal(0);

async function put(entry: Parameters<typeof write>[1], cells: Uint8Array) {
  await write("pattern", entry, cells).catch(rethrowInWords);
  shelfChanges.value++;
}

function checkedName(typed: string) {
  if (!typed.trim()) throw new Error("Give the pattern a name first.");
  return typed.trim();
}

/** Keeps the selection, or else the board. */
export async function keep(typed: string) {
  const name = checkedName(typed);
  askToPersist();
  await put({ id: newId(), name }, await driver.ask({ type: "keep", name }));
}

export async function rename(entry: Entry, typed: string) {
  const name = checkedName(typed);
  await put(
    { ...entry, name },
    await driver.ask({ type: "renamed", source: { stored: await readCells(entry.id) }, name }),
  );
}

export async function discard(shelf: Shelf, { id }: Entry) {
  await remove(shelf, id).catch(rethrowInWords);
  shelfChanges.value++;
  if (trouble.value) await saveNow();
}

const textsOf = async (stored: Uint8Array) => driver.ask({ type: "texts", source: { stored } });

/** The text of a backup file, and the names of any patterns that are too damaged to be in it. */
export async function makeBackup() {
  const [patterns, damaged]: [BackedUp[], string[]] = [[], []];
  for (const { id, name, savedAt } of await list("pattern").catch(rethrowInWords)) {
    const texts = await readCells(id)
      .then(textsOf)
      .catch(() => undefined);
    if (texts) patterns.push({ name, savedAt, texts });
    else damaged.push(name || "Untitled");
  }
  return { text: JSON.stringify({ format: BACKUP_FORMAT, version: 1, patterns }, undefined, 2), damaged };
}

export const isBackup = async (file: Blob) =>
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${BACKUP_FORMAT}"`).test(await file.slice(0, 200).text());

function parseBackup(text: string): BackedUp[] {
  const damaged = new Error("This backup is cut off or damaged, so nothing was restored.");
  let backup: { version?: unknown; patterns?: Partial<BackedUp>[] };
  try {
    backup = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (Number(backup.version) > 1)
    throw new Error("This backup was made by a newer version of Life Lab. Reload the page to get it.");
  const isWhole = (pattern: Partial<BackedUp>): pattern is BackedUp =>
    typeof pattern?.name === "string" &&
    Array.isArray(pattern.texts) &&
    pattern.texts.every((text) => typeof text === "string") &&
    typeof pattern.savedAt === "number";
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
  const read = await whileReading("Reading the backup", async (progress, signal) => {
    const boards = [];
    for (const { name, savedAt, texts } of missing) {
      const readOne = async (content: string) => ({
        stored: firstPattern(await load({ content, name }, signal)).board,
      });
      const board = await Promise.all(texts.map(readOne))
        .then((parts) => driver.ask({ type: "joined", parts }))
        .catch((cause) => {
          throw signal.aborted
            ? cause
            : new Error(`Nothing was restored, because “${name}” cannot be read. ${cause.message}`);
        });
      progress(boards.push({ name, savedAt, board }) / missing.length);
    }
    return boards;
  });
  askToPersist();
  for (const { name, savedAt, board } of read) await put({ id: newId(), name, savedAt }, board);
  const already = patterns.length - missing.length;
  return `Restored ${counted(missing.length, "pattern")} to My patterns.${already > 0 ? ` ${already} already here.` : ""}`;
}
