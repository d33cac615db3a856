// Stored boards and patterns. Every change names the revision that its tab last saw, and the same transaction
// checks it, so no tab can write over or delete what it has not seen.
import { promisifyRequest } from "idb-keyval";
import { store } from "./database.ts";
import { announceChange, newId, thisTab } from "./tab.ts";

/** Autosaved boards, boards from links that have only been looked at, and My patterns. */
export type Shelf = "board" | "visit" | "pattern";

export interface Entry {
  version: 2;
  id: string;
  /** New for each save. */
  revision: string;
  /** The tab that made its latest edit. */
  tab: string;
  name: string;
  savedAt: number;
  size: number;
  edited: boolean;
}

export interface Save {
  /** The record as this tab last read or wrote it. */
  seen?: Entry;
  name: string;
  cells: Uint8Array;
  edited?: boolean;
  /** Whether it differs from what was seen by more than time and the view. */
  isEdit?: boolean;
  savedAt?: number;
}

/** Past either limit the oldest autosaved boards go, but the newest few stay whatever their size. */
export const BUDGET = { boards: 200, bytes: 256 << 20, leastBoards: 5 };

/** A damaged description must not hide the cells behind it. Version 1 has no revision, but a time. */
const entryOf = (id: string, record: Partial<Entry> | undefined): Entry => ({
  version: 2,
  id,
  revision: `${record?.revision ?? record?.savedAt}`,
  tab: `${record?.tab ?? ""}`,
  name: typeof record?.name === "string" ? record.name : "",
  savedAt: Number(record?.savedAt) || 0,
  size: Number(record?.size) || 0,
  edited: record?.edited !== false,
});

async function entryIn(records: IDBObjectStore, shelf: Shelf, id: string) {
  const record = await promisifyRequest(records.get(`${shelf}:${id}`));
  return record === undefined ? undefined : entryOf(id, record);
}

/** Newest first. */
async function entriesIn(records: IDBObjectStore, shelf: Shelf) {
  const range = IDBKeyRange.bound(`${shelf}:`, `${shelf};`);
  const [keys, values] = await Promise.all([
    promisifyRequest(records.getAllKeys(range)),
    promisifyRequest(records.getAll(range)),
  ]);
  const entries = keys.map((key, index) => entryOf(`${key}`.slice(shelf.length + 1), values[index]));
  return entries.sort((a, b) => b.savedAt - a.savedAt);
}

function deleteIn(records: IDBObjectStore, shelf: Shelf, id: string) {
  records.delete(`${shelf}:${id}`);
  records.delete(`cells:${id}`);
}

/** All of `work` happens, or none of it. */
async function change<T>(work: (records: IDBObjectStore) => Promise<T>) {
  const result = await store()("readwrite", async (records) => {
    const working = work(records);
    working.catch(() => records.transaction.error ?? records.transaction.abort());
    return (await Promise.all([working, promisifyRequest(records.transaction)]))[0];
  });
  announceChange();
  return result;
}

export const list = async (shelf: Shelf) => store()("readonly", (records) => entriesIn(records, shelf));

export const readEntry = async (shelf: Shelf, id: string) =>
  store()("readonly", (records) => entryIn(records, shelf, id));

export async function read(shelf: Shelf, id: string) {
  const [entry, cells] = await store()("readonly", (records) =>
    Promise.all([entryIn(records, shelf, id), promisifyRequest(records.get(`cells:${id}`))]),
  );
  if (!entry) throw new Error("That is no longer stored. Another tab may have deleted it.");
  if (!(cells instanceof Uint8Array)) throw new Error("The saved board is damaged.");
  return { entry, cells };
}

async function keepWithinBudget(records: IDBObjectStore, newest: string) {
  let bytes = 0;
  for (const [index, { id, size }] of (await entriesIn(records, "board")).entries()) {
    bytes += size;
    const isOver = index >= BUDGET.boards || (bytes > BUDGET.bytes && index >= BUDGET.leastBoards);
    if (isOver && id !== newest) deleteIn(records, "board", id);
  }
}

/** It makes a new record if the one that was seen has moved on or gone, or if it would edit another tab's work. */
export const save = (shelf: Shelf, { seen, name, cells, edited = true, isEdit = false, savedAt = Date.now() }: Save) =>
  change(async (records) => {
    const current = seen && (await entryIn(records, shelf, seen.id));
    const isOthersWork = isEdit && current?.edited && current.tab !== thisTab;
    const replaced = current?.revision === seen?.revision && !isOthersWork ? current : undefined;
    const [id, tab] = [replaced?.id ?? newId(), replaced && !isEdit ? replaced.tab : thisTab];
    const entry: Entry = { version: 2, id, revision: newId(), tab, name, savedAt, size: cells.length, edited };
    records.put(entry, `${shelf}:${id}`);
    records.put(cells, `cells:${id}`);
    if (!replaced && shelf === "board") await keepWithinBudget(records, id);
    return entry;
  });

/** Gives whether it is gone. A record that has moved on since it was seen stays. */
export const remove = (shelf: Shelf, seen: Entry) =>
  change(async (records) => {
    const current = await entryIn(records, shelf, seen.id);
    const isAsSeen = !current || current.revision === seen.revision;
    if (isAsSeen) deleteIn(records, shelf, seen.id);
    return isAsSeen;
  });
