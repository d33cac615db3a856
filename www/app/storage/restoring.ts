// Brings boards back from storage.
import { stopReading } from "../state/busy.ts";
import { showError } from "../state/messages.ts";
import { openInPlace, openWelcome, reportFailure, unwrittenBoard, whenSaved } from "./autosave.ts";
import { type Entry, list, readCells, remove } from "./database.ts";
import type { Place } from "./places.ts";
import { slotsInUse, tabMemory } from "./slots.ts";

/** A linked board that was only looked at can be had from its link again. */
const VISITS_KEPT_MS = 7 * 24 * 3600 * 1000;

export async function openStored(shelf: Place["shelf"], { id, edited, savedAt }: Entry) {
  stopReading();
  const newer = unwrittenBoard(id);
  const ownership = newer?.provenance.ownership ?? (shelf === "visit" ? "visiting" : edited ? "own" : "opened");
  const source = { stored: newer?.bytes ?? (await readCells(id)) };
  await openInPlace({ type: "open", source, ownership, rule: undefined }, { shelf, id, savedAt });
}

/** A free slot with the very same board, so that each new tab need not leave another copy behind. */
async function freeTwin(entry: Entry, entries: Entry[]) {
  const inUse = await slotsInUse();
  if (entry.id === tabMemory("slot") || !inUse.includes(entry.id)) return undefined;
  for (const other of entries.filter(({ id, size }) => size === entry.size && !inUse.includes(id))) {
    if (indexedDB.cmp(await readCells(other.id), await readCells(entry.id)) === 0) return other;
  }
  return undefined;
}

/** Opens this tab's board, or else the latest, or else the first screen. */
export async function openOwnBoard() {
  await whenSaved();
  const entries = (await list("board").catch(reportFailure)) ?? [];
  const entry = entries.find(({ id }) => id === tabMemory("slot")) ?? entries[0];
  if (!entry) return openWelcome();
  try {
    await openStored("board", (await freeTwin(entry, entries).catch(() => undefined)) ?? entry);
  } catch (cause) {
    await openWelcome();
    showError(`${cause instanceof Error ? cause.message : cause} It is left as it is, and this is a new board.`);
  }
}

/** Opens the linked board that this tab showed before a reload, as far as it had run. Gives whether it did. */
export async function resumeVisit() {
  const entry = (await list("visit").catch(() => [])).find(({ id }) => id === tabMemory("visit"));
  return (
    entry !== undefined &&
    openStored("visit", entry).then(
      () => true,
      () => false,
    )
  );
}

export async function forgetOldVisits() {
  const inUse = await slotsInUse();
  for (const { id, savedAt } of await list("visit"))
    if (Date.now() - savedAt > VISITS_KEPT_MS && !inUse.includes(id)) await remove("visit", id);
}
