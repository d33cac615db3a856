// What is kept in IndexedDB. docs/storage.md describes each record.
import { createStore, delMany, get, getMany, keys, setMany, type UseStore, update } from "idb-keyval";

/** Autosaved boards, boards from links that have only been looked at, and My patterns. */
export type Shelf = "board" | "visit" | "pattern";

export interface Entry {
  version: 1;
  id: string;
  name: string;
  savedAt: number;
  size: number;
  edited: boolean;
}

let opened: UseStore | undefined;

/** Opened late, because a browser that blocks storage throws at the first touch. */
function store() {
  opened ??= createStore("lifelab", "records");
  return opened;
}

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

const keysFrom = async (prefix: string) => (await keys(store())).map(String).filter((key) => key.startsWith(prefix));

/** Newest first. */
export async function list(shelf: Shelf): Promise<Entry[]> {
  const names = await keysFrom(`${shelf}:`);
  const records = await getMany<Partial<Entry> | undefined>(names, store());
  // A damaged description must not hide the cells behind it.
  const entries = records.map(
    (record, index): Entry => ({
      version: 1,
      id: `${names[index]}`.slice(shelf.length + 1),
      name: typeof record?.name === "string" ? record.name : "",
      savedAt: Number(record?.savedAt) || 0,
      size: Number(record?.size) || 0,
      edited: record?.edited !== false,
    }),
  );
  return entries.sort((a, b) => b.savedAt - a.savedAt);
}

export const readEntry = async (shelf: Shelf, id: string) => get<Partial<Entry>>(`${shelf}:${id}`, store());

export async function readCells(id: string): Promise<Uint8Array> {
  const cells = await get(`cells:${id}`, store());
  if (!(cells instanceof Uint8Array)) throw new Error("The saved board is damaged.");
  return cells;
}

export async function write(
  shelf: Shelf,
  { id, name, edited = true, savedAt = Date.now() }: Pick<Entry, "id" | "name"> & Partial<Entry>,
  cells: Uint8Array,
) {
  const entry: Entry = { version: 1, id, name, savedAt, size: cells.length, edited };
  await setMany(
    [
      [`${shelf}:${id}`, entry],
      [`cells:${id}`, cells],
    ],
    store(),
  );
}

export async function remove(shelf: Shelf, id: string) {
  await delMany([`${shelf}:${id}`, `cells:${id}`], store());
}

const RULE = "rule:";

export const listRules = async () => (await keysFrom(RULE)).map((key) => key.slice(RULE.length));

export const readRule = async (name: string) => (await get<{ text?: string }>(RULE + name, store()))?.text;

export const writeRules = async (files: [name: string, text: string][]) =>
  setMany(
    files.map(([name, text]) => [RULE + name, { version: 1, text }]),
    store(),
  );

export const removeRule = async (name: string) => delMany([RULE + name], store());

export const readSearch = async (): Promise<unknown> => get("search", store());

export const writeSearch = async (search: object) => setMany([["search", search]], store());

export const readSettings = async (): Promise<unknown> => get("settings", store());

/** Writes only what has changed, and only adds to lists, so that two tabs do not undo each other's choices. */
export async function writeSettings(changes: object) {
  const merge = (stored: unknown) => {
    const settings: Record<string, unknown> = { ...(typeof stored === "object" && stored), version: 1 };
    for (const [key, value] of Object.entries(changes)) {
      const before = settings[key];
      settings[key] = Array.isArray(value) && Array.isArray(before) ? [...new Set([...before, ...value])] : value;
    }
    return settings;
  };
  await update("settings", merge, store());
}

/** Asks the browser not to clear this site's storage when it is short of room. It may refuse. */
export const askToPersist = () => navigator.storage?.persist?.().catch(() => false);

export function describeFailure(error: unknown) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `This browser’s storage is ${isFull ? "full" : "blocked or damaged"}, so nothing is kept. Use Save to keep your work as a file.`;
}

export function rethrowInWords(error: unknown): never {
  throw new Error(describeFailure(error));
}
