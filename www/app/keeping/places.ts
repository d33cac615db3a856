// Decides where in storage each board goes.
//
// A board keeps its slot, also when Undo brings it back. A new board takes over the last one's slot if
// that held no work. A linked board is kept apart until it is edited, so it never displaces the visitor's own.
import type { StoredBoard } from "../../board/protocol.ts";
import { claim, claimNew } from "./slots.ts";
import { newId, remove } from "./storage.ts";

export interface Place {
  shelf: "board" | "visit";
  id: string;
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

async function newPlace(shelf: Place["shelf"]) {
  const place = { shelf, id: newId() };
  await claimNew(place.id);
  return place;
}

async function choose({ board, ownership }: StoredBoard["provenance"]): Promise<Place> {
  const [known, isVisiting] = [places.get(board), ownership === "visiting"];
  const spare = last && last.board !== board && !last.holdsWork && last.place.shelf === "board" ? last : undefined;
  if (known && (known.shelf === "board" || isVisiting) && (await claim(known.id))) {
    if (spare && known.shelf === "board" && spare.place.id !== known.id) {
      places.delete(spare.board);
      await remove("board", spare.place.id).catch(() => {});
    }
    return known;
  }
  if (isVisiting) return newPlace("visit");
  if (!spare) return newPlace("board");
  places.delete(spare.board);
  return spare.place;
}

export async function placeFor({ provenance, isEmpty }: StoredBoard) {
  const place = await choose(provenance);
  places.set(provenance.board, place);
  last = { board: provenance.board, place, holdsWork: provenance.ownership === "own" && !isEmpty };
  return place;
}
