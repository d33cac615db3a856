// The IndexedDB database, and its small records. docs/storage.md describes each.
import { createStore, del, get, keys, set, setMany, type UseStore, update } from "idb-keyval";

let opened: UseStore | undefined;

/** Opened late, because a browser that blocks storage throws at the first touch. */
export function store() {
  opened ??= createStore("lifelab", "records");
  return opened;
}

export const keysFrom = async (prefix: string) =>
  (await keys(store())).map(String).filter((key) => key.startsWith(prefix));

const RULE = "rule:";

export const listRules = async () => (await keysFrom(RULE)).map((key) => key.slice(RULE.length));

export const readRule = async (name: string) => (await get<{ text?: string }>(RULE + name, store()))?.text;

export const writeRules = async (files: [name: string, text: string][]) =>
  setMany(
    files.map(([name, text]) => [RULE + name, { version: 1, text }]),
    store(),
  );

export const removeRule = async (name: string) => del(RULE + name, store());

/** Text in the rule editor that has not been applied, by the name of the rule that it was begun on. */
export const readDraft = async (rule: string) => (await get<{ text?: string }>(`draft:${rule}`, store()))?.text;

export const writeDraft = async (rule: string, text: string | undefined) =>
  text === undefined ? del(`draft:${rule}`, store()) : set(`draft:${rule}`, { version: 1, text }, store());

/** The board of a challenge, by its title. */
export const readAttempt = async (title: string) =>
  (await get<{ cells?: Uint8Array }>(`attempt:${title}`, store()))?.cells;

export const writeAttempt = async (title: string, cells: Uint8Array) =>
  set(`attempt:${title}`, { version: 1, cells }, store());

export const readSearch = async (): Promise<unknown> => get("search", store());

export const writeSearch = async (search: object) => setMany([["search", search]], store());

/** The solver's problem, as JSON. */
export const readProblem = async () => get<string>("problem", store());

export const writeProblem = async (json: string) => set("problem", json, store());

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
