// Brings boards back from storage, and lists those that can be.
import { stopReading } from "../state/busy.ts";
import { showError } from "../state/messages.ts";
import { openInPlace, openWelcome, reportFailure, saveNow, trouble, whenSaved } from "./autosave.ts";
import { rethrowInWords } from "./database.ts";
import { ownPlace, type Place, shownPlace, waitingPlaces } from "./places.ts";
import { type Entry, list, read, remove, type Shelf } from "./shelves.ts";
import { shelfChanges, tabMemory } from "./tab.ts";

/** A linked board that was only looked at can be had from its link again. */
const VISITS_KEPT_MS = 7 * 24 * 3600 * 1000;

/** The place of a board that storage has not taken. */
const waitingAs = (id: string) => waitingPlaces().find(({ waiting }) => waiting?.entry.id === id);

export const isUnsaved = ({ id }: Entry) => waitingAs(id) !== undefined;

export async function readNewest(shelf: Shelf, id: string) {
  const { board, entry } = waitingAs(id)?.waiting ?? {};
  return board && entry ? { entry, cells: board.bytes } : read(shelf, id);
}

/** Newest first, with those that storage has not taken. */
async function allBoards() {
  const unsaved = waitingPlaces().flatMap(({ shelf, waiting }) => (shelf === "board" && waiting?.entry) || []);
  const stored = (await list("board").catch(reportFailure)) ?? [];
  return [...unsaved, ...stored.filter((entry) => !isUnsaved(entry))].sort((a, b) => b.savedAt - a.savedAt);
}

/** All but the one on show. */
export async function earlierBoards() {
  const boards = await allBoards();
  const { seen, waiting } = shownPlace() ?? {};
  return boards.filter(({ id }) => id !== seen?.id && id !== waiting?.entry.id);
}

export async function openStored(shelf: Place["shelf"], id: string, options?: { isStored: boolean }) {
  stopReading();
  const { entry, cells } = await readNewest(shelf, id);
  const ownership = shelf === "visit" ? "visiting" : entry.edited ? "own" : "opened";
  const place = waitingAs(id) ?? { shelf, seen: entry };
  await openInPlace({ type: "open", source: { stored: cells }, ownership, rule: undefined }, place, options);
}

/** Opens this tab's board, or else the latest, or else the first screen. */
export async function openOwnBoard() {
  await whenSaved();
  const [boards, wanted] = [await allBoards(), ownPlace()?.waiting?.entry.id ?? tabMemory("slot")];
  const entry = boards.find(({ id }) => id === wanted) ?? boards[0];
  if (!entry) return openWelcome();
  try {
    await openStored("board", entry.id, { isStored: true });
  } catch (cause) {
    await openWelcome();
    showError(`${cause instanceof Error ? cause.message : cause} It is left as it is, and this is a new board.`);
  }
}

/** Opens the linked board that this tab showed before a reload, as far as it had run. Gives whether it did. */
export const resumeVisit = () =>
  openStored("visit", tabMemory("visit"), { isStored: true }).then(
    () => true,
    () => false,
  );

export async function discard(shelf: Shelf, entry: Entry) {
  const place = waitingAs(entry.id);
  if (place) place.waiting = undefined;
  const seen = place ? place.seen : entry;
  const isGone = !seen || (await remove(shelf, seen).catch(rethrowInWords));
  shelfChanges.value++;
  if (!isGone) throw new Error("Another tab has changed that since it was listed, so it was not deleted.");
  if (trouble.value) await saveNow();
}

export async function forgetOldVisits() {
  for (const entry of await list("visit"))
    if (Date.now() - entry.savedAt > VISITS_KEPT_MS && entry.id !== tabMemory("visit")) await remove("visit", entry);
}
