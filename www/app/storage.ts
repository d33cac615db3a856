// What is kept in IndexedDB. docs/storage.md describes each record.
import { createStore, delMany, get, getMany, keys, set, setMany, type UseStore } from "idb-keyval";

export type Shelf = "board" | "pattern";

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

/** Newest first. */
export async function list(shelf: Shelf): Promise<Entry[]> {
  const names = (await keys(store())).filter((key) => `${key}`.startsWith(`${shelf}:`));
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

export async function readCells(id: string): Promise<Uint8Array> {
  const cells = await get(`cells:${id}`, store());
  if (!(cells instanceof Uint8Array)) throw new Error("The saved board is damaged.");
  return cells;
}

export async function write(shelf: Shelf, id: string, name: string, cells: Uint8Array, edited = true) {
  const entry: Entry = { version: 1, id, name, savedAt: Date.now(), size: cells.length, edited };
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

export const readSettings = async (): Promise<unknown> => get("settings", store());

export const writeSettings = async (settings: object) => set("settings", { version: 1, ...settings }, store());

export function describeFailure(error: unknown) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `This browser’s storage is ${isFull ? "full" : "blocked or damaged"}, so nothing is kept. Use Save to keep your work as a file.`;
}
