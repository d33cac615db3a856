// Opening a rule on a start of its own, and the surprises that have been seen.
import { signal } from "@preact/signals";
import type { World } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { stopReading } from "../state/busy.ts";
import { prefersStillness } from "../state/media.ts";
import { notice } from "../state/messages.ts";
import { startThread } from "./threads.ts";

/** Those of this visit, and which of them is on the board. */
export const surprises = signal<{ seen: World[]; at: number }>({ seen: [], at: -1 });

const KEPT_READY = 3;

let thread: ReturnType<typeof startThread> | undefined;
/** They are sought in the background before they are asked for. */
let coming: Promise<World>[] = [];
let turns = Promise.resolve();

/** The boards that were opened on a rule's own start. */
const worlds = new Set<number>();

export const isWorld = (board: number) => worlds.has(board);

export async function openWorld(world: World, name: string) {
  stopReading();
  notice.value = undefined;
  await driver.run({ type: "openWorld", world, name });
  worlds.add(now().storage.provenance.board);
  driver.playing = !prefersStillness.peek();
}

function fillUp() {
  while (thread && coming.length < KEPT_READY) {
    coming.push(thread.ask("surprise"));
    // Its failure is shown when it is asked for.
    coming.at(-1)?.catch(() => {});
  }
}

/** Gives the function that ends the looking. */
export function lookForSurprises() {
  [thread, coming] = [startThread(), []];
  fillUp();
  return () => thread?.end();
}

function goTo(seen: World[], at: number) {
  surprises.value = { seen, at };
  return openWorld(seen[at] as World, `Surprise ${at + 1}`);
}

export function surpriseMe() {
  const turn = turns.then(async () => {
    const world = await coming.shift();
    fillUp();
    const { seen } = surprises.peek();
    if (world) await goTo([...seen, world], seen.length);
  });
  turns = turn.catch(() => {});
  return turn;
}

/** The place of the surprise before the board's rule. If that is no surprise, it is the one that was left. */
export function earlierSurprise(spelling: string) {
  const { seen, at } = surprises.value;
  return seen[at]?.rule === spelling ? at - 1 : at;
}

export const returnToSurprise = (at: number) => goTo(surprises.peek().seen, at);
