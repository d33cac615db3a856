// Decides where in storage each board goes, and writes it there.
//
// A board keeps its slot, also when Undo brings it back, unless another tab has used that slot since. A new
// board takes over the last one's slot if that held no work. A linked board is kept apart until it is edited,
// so it never displaces the visitor's own.
import type { StoredBoard } from "../../board/protocol.ts";
import { newId, readEntry, remove, write } from "./database.ts";
import { claim, claimNew, tabMemory } from "./slots.ts";

export interface Place {
  shelf: "board" | "visit";
  id: string;
  /** Of the record that this tab last read or wrote there. */
  savedAt?: number;
  /** For a linked board that has been edited: the slot that was this tab's own until then. */
  displaced?: string;
}

/** By the board's number. */
const places = new Map<number, Place>();
let last: { board: number; place: Place; holdsWork: boolean } | undefined;

/** Says that a board came from storage, and goes back there if no other tab has that slot. */
export function assign(board: number, place: Place) {
  places.set(board, place);
}

/** A new simulation numbers its boards afresh. Gives the place of the last one. */
export function forgetBoards() {
  const place = last?.place;
  places.clear();
  last = undefined;
  return place;
}

/** Whether no other tab has written there while this one was elsewhere. */
async function isUntouched({ shelf, id, savedAt }: Place) {
  const entry = id === last?.place.id ? undefined : await readEntry(shelf, id).catch(() => undefined);
  return !entry || (Number(entry.savedAt) || 0) === savedAt;
}

async function newPlace(shelf: Place["shelf"], displaced?: string) {
  const place = { shelf, id: newId(), displaced };
  await claimNew(place.id);
  return place;
}

async function giveUp({ shelf, id }: Place) {
  await remove(shelf, id).catch(() => {});
}

async function choose({ board, ownership }: StoredBoard["provenance"]): Promise<Place> {
  const [known, shelf] = [places.get(board), ownership === "visiting" ? "visit" : "board"] as const;
  const spare =
    shelf === "board" && last?.board !== board && !last?.holdsWork && last?.place.shelf === "board" ? last : undefined;
  if (spare) places.delete(spare.board);
  if (known?.shelf === shelf && (await isUntouched(known)) && (await claim(known.id))) {
    if (spare && spare.place.id !== known.id) await giveUp(spare.place);
    return known;
  }
  if (known?.displaced !== undefined && shelf === "visit" && (await isUntouched(known))) {
    // Undo has taken back every edit of a linked board.
    await giveUp(known);
    tabMemory("slot", known.displaced);
  }
  return spare?.place ?? newPlace(shelf, known?.shelf === "visit" && shelf === "board" ? tabMemory("slot") : undefined);
}

export async function placeFor({ provenance, isEmpty }: StoredBoard) {
  const place = await choose(provenance);
  places.set(provenance.board, place);
  last = { board: provenance.board, place, holdsWork: provenance.ownership === "own" && !isEmpty };
  return place;
}

export async function writeTo(place: Place, { name, provenance, bytes }: StoredBoard) {
  if (!(await isUntouched(place))) place.id = newId();
  const [{ shelf, id }, savedAt] = [place, Date.now()];
  await write(shelf, { id, name, savedAt, edited: provenance.ownership === "own" }, bytes);
  place.savedAt = savedAt;
  if (place !== last?.place) return;
  tabMemory("visit", shelf === "visit" ? id : "");
  if (shelf === "board") tabMemory("slot", id);
}
