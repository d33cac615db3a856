// Shares a search out among threads, for the command and the page.
//
// Each thread takes the next few soups whenever it is free. Parts are added in the order of their soups, so the
// tally is always that of one unbroken range, whatever the number of threads and whenever it is stopped.

/**
 * @typedef {import("../../pkg/lifelab.js").SavedSearch} Part
 * @typedef {{ run(from: number, count: number): Promise<Part>, end(): void }} Thread
 */

/** Long enough that the messages cost nothing, and short enough for a live tally. */
const BATCH_MS = 200;

/**
 * Adds so many soups to a tally, unless the signal comes first. Then it ends the threads.
 * @param {import("../../pkg/lifelab.js").SearchTally} tally
 * @param {{ threads: Thread[], soups: number, signal: AbortSignal }} options
 */
export async function searchOn(tally, { threads, soups, signal }) {
  const end = Math.min(tally.next + soups, Number.MAX_SAFE_INTEGER);
  /** By their first soup. @type {Map<number, Part>} */
  const early = new Map();
  let [unclaimed, isOver] = [tally.next, signal.aborted];

  /** @param {Thread} thread */
  async function keepBusy(thread) {
    for (let size = 1; unclaimed < end && !isOver; ) {
      const [from, started] = [unclaimed, performance.now()];
      const count = Math.min(size, Math.ceil((end - from) / threads.length));
      unclaimed += count;
      early.set(from, await thread.run(from, count));
      for (let part = early.get(tally.next); part && !isOver; part = early.get(tally.next)) {
        early.delete(tally.next);
        tally.add(part);
      }
      size = Math.min(2 * size, Math.ceil((count * BATCH_MS) / (performance.now() - started)));
    }
  }

  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  try {
    await Promise.race([Promise.all(threads.map(keepBusy)), stopped]);
  } finally {
    isOver = true;
    for (const thread of threads) thread.end();
  }
}
