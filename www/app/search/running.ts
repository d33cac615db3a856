// The visitor's one search: starting, pausing and keeping it. It goes on while its panel is closed.
//
// The tab that runs it holds a lock. Another tab that starts takes the lock away, and with it the search.
import { batch, signal } from "@preact/signals";
import { type SavedSearch, SearchTally } from "../../../pkg/lifelab.js";
import { startHere } from "../../board/module.ts";
import { searchOn } from "../../lib/search-pool.js";
import { isSearching } from "../state/layout.ts";
import { showError } from "../state/messages.ts";
import { readSearch, writeSearch } from "../storage/database.ts";
import { count } from "../wording.ts";
import { emptySearch, settingFor, startThread } from "./threads.ts";

const LOCK = "lifelab-search";
const SHOW_MS = 500;
const SAVE_MS = 2000;
/** The rate is taken over so many showings. */
const RATE_SHOWINGS = 10;
/** In some rules most soups leave something new. A long tally is shown and saved less often, to keep the board smooth. */
const KINDS_A_TURN = 5000;
const MOST_KINDS = 100_000;

const cores = navigator.hardwareConcurrency || 2;

/** As it was last shown. */
export const search = signal<SavedSearch>();
/** How its soups ended, in a sentence. */
export const fates = signal("");
/** Soups a second, once some are counted. */
export const rate = signal<number>();
export const isKept = signal(true);
export const isElsewhere = signal(false);

let stop: AbortController | undefined;
let lastRun = Promise.resolve();

function show(tally: SearchTally) {
  batch(() => {
    search.value = tally.saved();
    fates.value = tally.fates();
  });
}

/** It refuses a search that is damaged. */
export function withTally<T>(saved: SavedSearch, use: (tally: SearchTally) => T) {
  const tally = new SearchTally(saved);
  try {
    return use(tally);
  } finally {
    tally.free();
  }
}

/** Shows what is stored, which another tab may have changed. */
export async function catchUp() {
  const isOwnLater = () => isSearching.peek() || !isKept.peek();
  if (isOwnLater()) return;
  const [stored, locks] = await Promise.all([
    readSearch().catch(() => undefined),
    navigator.locks?.query().catch(() => undefined),
    startHere(),
  ]);
  if (isOwnLater()) return;
  isElsewhere.value = locks?.held?.some(({ name }) => name === LOCK) ?? false;
  const [saved, shown] = [stored as SavedSearch | undefined, search.peek()];
  const isShown = shown && (["root", "rule", "symmetry", "soups"] as const).every((key) => saved?.[key] === shown[key]);
  if (saved !== undefined && !isShown) withTally(saved, show);
}

/** Gives the function that lets it go. */
function takeLock(lost: () => void) {
  return new Promise<() => void>((resolve) => {
    const hold = () => new Promise<void>((letGo) => resolve(letGo));
    const held = navigator.locks?.request(LOCK, { steal: true }, hold) ?? Promise.reject();
    held.catch((cause) => (cause?.name === "AbortError" ? lost() : resolve(() => {})));
  });
}

/** Shows and saves a tally as it grows. Gives the function that does so for the last time. */
function follow(tally: SearchTally) {
  const marks = [{ time: performance.now(), soups: tally.soups }];
  const save = async () => {
    if (isElsewhere.peek()) return;
    isKept.value = await writeSearch(tally.saved()).then(
      () => true,
      () => false,
    );
  };
  const showProgress = () => {
    const mark = { time: performance.now(), soups: tally.soups };
    const [first = mark] = marks;
    // A slow rule needs a longer view.
    if (marks.push(mark) > RATE_SHOWINGS && mark.soups > first.soups + RATE_SHOWINGS) marks.shift();
    batch(() => {
      show(tally);
      if (mark.soups > first.soups) rate.value = (1000 * (mark.soups - first.soups)) / (mark.time - first.time);
    });
  };
  const repeat = (work: () => unknown, milliseconds: number) => {
    let turns = 0;
    return setInterval(() => {
      if (tally.kinds > MOST_KINDS) {
        pause();
        showError(
          `The search has found over ${count(MOST_KINDS)} kinds, which is all that the page can keep. Export it, and start another.`,
        );
      } else if (++turns > tally.kinds / KINDS_A_TURN) {
        turns = 0;
        work();
      }
    }, milliseconds);
  };
  const timers = [repeat(showProgress, SHOW_MS), repeat(save, SAVE_MS)];
  document.addEventListener("visibilitychange", save);
  show(tally);
  save();
  return () => {
    timers.forEach(clearInterval);
    document.removeEventListener("visibilitychange", save);
    showProgress();
    return save();
  };
}

async function run(saved: SavedSearch, signal: AbortSignal) {
  const tally = new SearchTally(saved);
  [isSearching.value, isElsewhere.value, rate.value] = [true, false, undefined];
  const letGo = await takeLock(() => {
    isElsewhere.value = true;
    pause();
  });
  const finish = follow(tally);
  try {
    const setting = await settingFor(saved);
    const threads = Array.from({ length: cores }, () => startThread(setting));
    await searchOn(tally, { threads, soups: Number.POSITIVE_INFINITY, signal });
  } finally {
    await finish();
    tally.free();
    letGo();
    isSearching.value = false;
  }
}

/** A run waits until the one before it is saved. It ends when it is paused. */
function runNext(prepare: () => Promise<SavedSearch | undefined>) {
  pause();
  stop = new AbortController();
  const { signal } = stop;
  const next = lastRun.then(prepare).then((saved) => saved && run(saved, signal));
  lastRun = next.catch(() => {});
  return next;
}

export function start(empty: SavedSearch) {
  // The old search must not show for a moment.
  withTally(empty, show);
  return runNext(async () => empty);
}

export const resume = () =>
  runNext(async () => {
    await catchUp();
    // Its rule file may have been removed since.
    if (search.value) await emptySearch(search.value);
    return search.value;
  });

export function pause() {
  stop?.abort();
}
