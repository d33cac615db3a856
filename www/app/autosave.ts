// Keeps the board in storage as it changes.
//
// Each tab writes to a slot of its own, and holds a lock on it while it is open. A tab that finds its
// slot locked goes on with a copy, so no tab ever writes over another's work.
import type { Driver } from "../board/driver.ts";
import type { Status } from "../board/protocol.ts";
import { showError } from "./messages.ts";
import * as storage from "./storage.ts";

const WHILE_RUNNING_MS = 3000;
const AFTER_VIEW_CHANGE_MS = 400;
const LONGEST_AFTER_EDIT_MS = 500;

/** What this tab had open before a reload: its slot, and the link that shows that slot's board. */
export function tabMemory(key: "slot" | "link", value?: string) {
  try {
    if (value !== undefined) sessionStorage.setItem(`lifelab-${key}`, value);
    return sessionStorage.getItem(`lifelab-${key}`);
  } catch {
    return null;
  }
}

export class Autosave {
  slot = storage.newId();
  /** The board as last saved, for a restart after a crash. It is there even if storage fails. */
  latest?: Uint8Array;
  readonly #driver: Driver;
  /** The state that needs no saving; nothing is saved while there is none. */
  #known?: Pick<Status, "revision" | "edits">;
  /** A board from a link is not stored until it is edited. */
  #waitsForEdit = false;
  #timer?: { id: number; at: number };
  #costMs = 0;
  #hasFailed = false;
  /** Whether the board holds the visitor's own work, and not just a pattern that was opened. */
  #isEdited = false;
  #release = () => {};

  constructor(driver: Driver) {
    this.#driver = driver;
    driver.onReply.add((status) => this.#notice(status));
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
  }

  /** Opens this tab's board, or else the latest. Gives whether there was one. */
  async restore() {
    const boards = await storage.list("board").catch((error) => this.#fail(error));
    const entry = boards?.find(({ id }) => id === tabMemory("slot")) ?? boards?.[0];
    if (!entry) return false;
    try {
      await this.#driver.call("receive", await storage.readCells(entry.id), "first");
    } catch (error) {
      showError(`${error instanceof Error ? error.message : error} It is left as it is, and this is a new board.`);
      return false;
    }
    tabMemory("slot", entry.id);
    await this.begin({ slot: entry.id });
    this.#isEdited = entry.edited;
    return true;
  }

  /** From now on, changes to the board go to this slot if it is free, and else to a new one. */
  async begin({ slot = storage.newId(), waitsForEdit = false } = {}) {
    this.#release();
    if (!(await this.#claim(slot))) await this.#claim(storage.newId());
    [this.#waitsForEdit, this.#isEdited] = [waitsForEdit, false];
    await this.resume();
  }

  /** Opens another pattern. A board with work in it stays in its slot, where Patterns lists it. */
  async replaceBoard<T>(open: () => Promise<T>) {
    const isWorthKeeping = this.#isEdited && this.#driver.status?.population !== 0n;
    await this.suspend();
    try {
      const result = await open();
      if (isWorthKeeping) await this.begin();
      [this.#waitsForEdit, this.#isEdited] = [false, false];
      this.#saveWithin(0);
      return result;
    } finally {
      this.#known = this.#driver.status;
    }
  }

  /** The slots that tabs have open. */
  async slotsInUse() {
    const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
    return [this.slot, ...held.map(({ name }) => name?.replace("lifelab-slot-", ""))];
  }

  #claim(slot: string) {
    return new Promise<boolean>((resolve) => {
      // Without locks, only a new slot is safe.
      const unguarded = () => resolve(false);
      const hold = (lock: Lock | null) => {
        resolve(lock !== null);
        return lock && new Promise<void>((release) => (this.#release = release));
      };
      this.slot = slot;
      // The page before a reload lets go of its lock a moment after this one starts.
      if (navigator.locks)
        navigator.locks.request(`lifelab-slot-${slot}`, { signal: AbortSignal.timeout(250) }, hold).catch(unguarded);
      else unguarded();
    });
  }

  /** Saves what is waiting, and then nothing until `resume`. */
  async suspend() {
    await this.flush();
    this.#known = undefined;
  }

  /** Takes the board as it is now for saved. */
  async resume() {
    this.#known = this.#driver.status;
    this.latest = await this.#driver.call("save");
  }

  /** After a crash, what was waiting to be saved is gone, and an empty board must not take its place. */
  abandon() {
    clearTimeout(this.#timer?.id);
    [this.#timer, this.#known] = [undefined, undefined];
  }

  viewChanged() {
    if (this.#known && !this.#waitsForEdit) this.#saveWithin(Math.max(AFTER_VIEW_CHANGE_MS, this.#costMs * 10));
  }

  #notice(status: Status) {
    // On its way back, the board is at generations that nobody asked for.
    if (!this.#known || status.replaying) return;
    const [isEdited, hasChanged] = [status.edits !== this.#known.edits, status.revision !== this.#known.revision];
    const isMoving = this.#driver.playing || status.hasWork;
    this.#known = status;
    this.#waitsForEdit &&= !isEdited;
    this.#isEdited ||= isEdited;
    if (this.#waitsForEdit) return;
    // A large board takes time to save, and must not spend much of its own on that.
    if (isEdited || (!isMoving && (hasChanged || this.#timer)))
      this.#saveWithin(this.#costMs < 30 ? 0 : Math.min(LONGEST_AFTER_EDIT_MS, this.#costMs * 4));
    else if (hasChanged) this.#saveWithin(Math.max(WHILE_RUNNING_MS, this.#costMs * 25));
  }

  #saveWithin(milliseconds: number) {
    const at = performance.now() + milliseconds;
    if (this.#timer && this.#timer.at <= at) return;
    clearTimeout(this.#timer?.id);
    this.#timer = { id: window.setTimeout(() => this.flush(), milliseconds), at };
  }

  /** Saves now, if anything is waiting. */
  async flush() {
    if (!this.#timer) return;
    clearTimeout(this.#timer.id);
    this.#timer = undefined;
    const [slot, started] = [this.slot, performance.now()];
    const cells = await this.#driver.call("save").catch(() => undefined);
    if (!cells) return;
    if (this.#driver.status?.replaying) return this.#saveWithin(AFTER_VIEW_CHANGE_MS);
    [this.latest, this.#costMs] = [cells, performance.now() - started];
    try {
      await storage.write("board", slot, this.#driver.status?.name ?? "", cells, this.#isEdited);
      tabMemory("slot", slot);
      this.#hasFailed = false;
    } catch (error) {
      this.#fail(error);
      // The next chance is when the tab is left, by which time there may be room.
      this.#timer ??= { id: 0, at: Infinity };
    }
  }

  #fail(error: unknown): undefined {
    if (!this.#hasFailed) showError(storage.describeFailure(error));
    this.#hasFailed = true;
  }
}
