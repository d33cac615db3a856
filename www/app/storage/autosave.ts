// Keeps the board in storage as it changes, and knows when it could not.
import { signal } from "@preact/signals";
import type { Command, Status, StorageStatus, StoredBoard } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { error, showError } from "../state/messages.ts";
import { describeFailure } from "./database.ts";
import { assign, forgetNumbers, type Place, receive, shownPlace, waitingPlaces, writeWaiting } from "./places.ts";
import { readEntry } from "./shelves.ts";
import { shelfChanges, whenOthersMayHaveWritten } from "./tab.ts";

const WHILE_RUNNING_MS = 3000;
const AFTER_VIEW_CHANGE_MS = 400;
const LONGEST_AFTER_EDIT_MS = 500;
const AFTER_FAILURE_MS = 5000;
/** A save that takes less than this follows each edit at once. */
const CHEAP_MS = 30;

/** Why the latest work is not in storage. It stays until a save succeeds. */
export const trouble = signal<string>();

/** The state that needs no saving; nothing is saved while there is none. */
let known: StorageStatus | undefined;
/** The board as last seen, for a restart after a crash. It is there even if storage is slow or fails. */
let latest: StoredBoard | undefined;
/** The state in which the board was read from storage. */
let asLoaded: StorageStatus | undefined;
/** Oldest first: boards that wait for their turn, and whether storage has each already. */
const collected = new Map<number, { board: StoredBoard; isStored: boolean }>();
let timer: { id: number; at: number } | undefined;
/** How many edits there have been, how many of those are in `latest`, and how many the last finished save knew of. */
const edits = { made: 0, collected: 0, saved: 0 };
let wasMoving = false;
let costMs = 0;
let turns: Promise<unknown> = Promise.resolve();

/** Saving and opening from storage take turns, so that a board is never written to another's record. */
function inTurn<T>(task: () => Promise<T>) {
  const result = turns.then(task);
  turns = result.catch(() => {});
  return result;
}

export function reportFailure(cause: unknown): undefined {
  if (!trouble.value) showError(describeFailure(cause));
  trouble.value = describeFailure(cause);
}

async function write() {
  const failures = await writeWaiting();
  if (failures.length > 0) {
    reportFailure(failures[0]);
    shelfChanges.value++;
    saveWithin(Math.max(AFTER_FAILURE_MS, costMs * 25));
  } else {
    if (error.value === trouble.value) error.value = undefined;
    trouble.value = undefined;
  }
}

function stopTimer() {
  clearTimeout(timer?.id);
  timer = undefined;
}

/** Takes the boards from the simulation. That never waits for storage, as a crash would lose what came meanwhile. */
async function collect() {
  const [started, editsSoFar] = [performance.now(), edits.made];
  const boards = await driver.ask({ type: "boards" }).catch(() => []);
  costMs = performance.now() - started;
  for (const board of boards) {
    // Of a board that has been left, the view is not worth a new revision.
    const isStored =
      board.revision === asLoaded?.revision && (board !== boards.at(-1) || now().storage.view === asLoaded.view);
    if (!isStored && board.provenance.record === asLoaded?.provenance.record) asLoaded = undefined;
    collected.delete(board.provenance.record);
    collected.set(board.provenance.record, { board, isStored });
    [latest, edits.collected] = [board, editsSoFar];
  }
}

export function saveNow() {
  stopTimer();
  if (!known) return turns;
  const collecting = collect();
  return inTurn(async () => {
    await collecting;
    const editsSoFar = edits.collected;
    for (const { board, isStored } of collected.values()) receive(board, { isStored });
    collected.clear();
    await write();
    edits.saved = editsSoFar;
  });
}

/** Saves now, if anything is waiting. */
export const whenSaved = () => (timer ? saveNow() : turns);

function saveWithin(milliseconds: number) {
  const at = performance.now() + milliseconds;
  if (timer && timer.at <= at) return;
  stopTimer();
  timer = { id: window.setTimeout(saveNow, milliseconds), at };
}

function observe({ storage, hasWork }: Status) {
  if (!known) return;
  const [isEdited, hasChanged] = [
    storage.provenance.edition !== known.provenance.edition,
    storage.revision !== known.revision,
  ];
  const [hasViewChanged, isMoving] = [storage.view !== known.view, driver.playing || hasWork];
  const hasJustStopped = wasMoving && !isMoving && timer !== undefined;
  [known, wasMoving] = [storage, isMoving];
  if (isEdited) edits.made++;
  // A large board takes time to save, and must not spend much of its own on that.
  if (isEdited || hasJustStopped || (hasChanged && !isMoving))
    saveWithin(costMs < CHEAP_MS ? 0 : Math.min(LONGEST_AFTER_EDIT_MS, costMs * 4));
  else if (hasChanged) saveWithin(Math.max(WHILE_RUNNING_MS, costMs * 25));
  else if (hasViewChanged) saveWithin(Math.max(AFTER_VIEW_CHANGE_MS, costMs * 10));
}

/** Opens a board that belongs in `place`. Unless `isStored`, it is saved at once, and so becomes the latest. */
export async function openInPlace(command: Command, place?: Place, { isStored = false } = {}) {
  await inTurn(async () => {
    await driver.run(command);
    known ??= now().storage;
    if (isStored) asLoaded = now().storage;
    if (place) assign(now().storage.provenance, place);
  });
  await saveNow();
}

/** If another tab has moved this one's record on or deleted it, the board on show is saved as a new one. */
const keepOwnRecord = () =>
  inTurn(async () => {
    const { shelf, seen, waiting } = shownPlace() ?? {};
    if (!shelf || !seen || waiting || !latest || collected.size > 0) return;
    const current = await readEntry(shelf, seen.id).catch(() => seen);
    if (current?.revision === seen.revision || collected.size > 0) return;
    // A copy of an older state must not pass for the latest board.
    receive(latest, current && { savedAt: seen.savedAt });
    await write();
  });

/** Opens the first screen, which is not stored until something is done to it. */
export async function openWelcome() {
  await driver.run({ type: "welcome" });
  known = now().storage;
}

/** Whether a crash now would lose an edit. */
export const hasUncollectedEdits = () => edits.collected < edits.made;

/** After a crash, an empty board must not take the lost one's place. Gives a way to bring that back. */
export function abandon() {
  stopTimer();
  [known, asLoaded] = [undefined, undefined];
  return async () => {
    await inTurn(async () => forgetNumbers());
    if (!latest) return openWelcome();
    const { bytes, provenance } = latest;
    await openInPlace(
      { type: "open", source: { stored: bytes }, ownership: provenance.ownership, rule: undefined },
      shownPlace(),
    );
  };
}

/** The boards with work in them that storage has not taken. */
export const unsavedBoards = () => waitingPlaces().flatMap(({ waiting, holdsWork }) => (holdsWork && waiting) || []);

const wouldLoseWork = () => unsavedBoards().length > 0 || edits.saved < edits.made;

export function startAutosave() {
  driver.onReply.add(observe);
  whenOthersMayHaveWritten(keepOwnRecord);
  document.addEventListener("visibilitychange", () => document.hidden && timer && saveNow());
  addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
}
