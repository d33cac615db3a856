// Which record each of this tab's boards goes in, and what is still waiting to be written there.
//
// The simulation gives a board a new record's number when it is opened, and when a change replaces someone's work.
// A record that the tab has left stays, as one of the Earlier boards, only if it holds work. A linked board is kept
// apart until it is edited, so it never displaces the visitor's own.
import type { StoredBoard } from "../../board/protocol.ts";
import { type Entry, remove, save } from "./shelves.ts";
import { newId, tabMemory } from "./tab.ts";

export interface Place {
  shelf: "board" | "visit";
  /** The record as this tab last read or wrote it, and the edition of the board in it. */
  seen?: Entry;
  edition?: number;
  holdsWork?: boolean;
  /** What storage has not taken yet, with a description to list it by. */
  waiting?: { board: StoredBoard; entry: Entry };
  /** For a linked board that has been edited: what was this tab's own board until then. */
  displaced?: { place?: Place; id: string };
}

/** By shelf and the number of the record. */
const numbered = new Map<string, Place>();
/** Oldest first. They outlast a simulation and its numbers. */
const places = new Set<Place>();
/** Of the board on show, and of the visitor's own, which is another while a link is looked at. */
let shown: Place | undefined;
let own: Place | undefined;

export const shownPlace = () => shown;

export const ownPlace = () => own;

export const waitingPlaces = () => [...places].filter(({ waiting }) => waiting);

/** Says that a board which has just been opened came from a place. */
export function assign({ record, edition }: StoredBoard["provenance"], place: Place) {
  // Undo can bring back an earlier opening of the same record, which must then get another.
  for (const [key, other] of numbered) if (other === place) numbered.delete(key);
  for (const other of places) if (other !== place && other.seen?.id === place.seen?.id) other.seen = undefined;
  if (!place.waiting) place.edition = edition;
  numbered.set(`${place.shelf} ${record}`, place);
  places.add(place);
}

/** A new simulation numbers its records afresh. */
export const forgetNumbers = () => numbered.clear();

function placeOf({ record, ownership }: StoredBoard["provenance"]) {
  const shelf = ownership === "visiting" ? "visit" : "board";
  const otherShelf = numbered.get(`${shelf === "visit" ? "board" : "visit"} ${record}`);
  const place: Place = numbered.get(`${shelf} ${record}`) ?? { shelf };
  if (otherShelf && otherShelf === shown && shelf === "board") place.displaced = { place: own, id: tabMemory("slot") };
  if (otherShelf?.displaced && otherShelf === own) {
    // Undo has taken back every edit of a linked board.
    [otherShelf.holdsWork, own] = [false, otherShelf.displaced.place];
    tabMemory("slot", otherShelf.displaced.id);
  }
  numbered.set(`${shelf} ${record}`, place);
  places.add(place);
  return place;
}

/** Takes a board as the one on show. It waits to be written, unless its record has it already. */
export function receive(board: StoredBoard, { isStored = false, savedAt = Date.now() } = {}) {
  const { name, bytes, provenance, holdsWork } = board;
  shown = placeOf(provenance);
  if (shown.shelf === "board") own = shown;
  shown.holdsWork = holdsWork;
  if (isStored && !shown.waiting) return;
  const [id, edited] = [shown.waiting?.entry.id ?? shown.seen?.id ?? newId(), provenance.ownership === "own"];
  shown.waiting = {
    board,
    entry: { version: 2, id, revision: "", tab: "", name, savedAt, size: bytes.length, edited },
  };
}

async function write(place: Place) {
  if (!place.waiting) return;
  const { board, entry } = place.waiting;
  const isEdit = board.provenance.edition !== place.edition;
  place.seen = await save(place.shelf, { ...entry, seen: place.seen, cells: board.bytes, isEdit });
  [place.edition, place.waiting] = [board.provenance.edition, undefined];
}

/** Writes all that is waiting, and gives the failures. */
export async function writeWaiting() {
  const spare = [...places].filter((place) => !place.holdsWork && place !== shown && place !== own);
  const failures: unknown[] = [];
  for (const place of spare) place.waiting = undefined;
  for (const place of waitingPlaces()) await write(place).catch((cause) => failures.push(cause));
  if (own?.seen) tabMemory("slot", own.seen.id);
  tabMemory("visit", (shown?.shelf === "visit" && shown.seen?.id) || "");
  for (const place of spare) {
    if (place.seen) await remove(place.shelf, place.seen).catch(() => {});
    place.seen = undefined;
    places.delete(place);
  }
  return failures;
}
