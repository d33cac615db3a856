import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Command } from "commander";
import { searchOn } from "../../www/lib/search-pool.js";
import { rulesIn } from "../input.js";
import { module, newRoot, Searcher, SearchTally } from "../library.js";
import { rulesOption, wholeFrom } from "../options.js";
import { tallyWriter, writingTally } from "../output.js";
import { clearProgress, count, harmless, showProgress } from "../progress.js";

const MOST_THREADS = 1024;
const PROGRESS_MS = 250;
/** As a shell gives them. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };

/** @param {object} workerData @returns {import("../../www/lib/search-pool.js").Thread} */
function startThread(workerData) {
  const worker = new Worker(new URL("../searcher.js", import.meta.url), { workerData });
  return {
    async run(from, count) {
      worker.postMessage({ from, count });
      return (await once(worker, "message"))[0];
    },
    end: () => void worker.terminate(),
  };
}

function interruption() {
  const stop = new AbortController();
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    process.on(signal, () => {
      process.exitCode = code;
      stop.abort();
    });
  }
  return stop.signal;
}

/** @param {SearchTally} tally @param {number | undefined} soups */
function followProgress(tally, soups) {
  const started = performance.now();
  return setInterval(() => {
    const rate = Number(((1000 * tally.soups) / (performance.now() - started)).toPrecision(3));
    showProgress(`${count(tally.soups)}${soups ? ` of ${count(soups)}` : ""} soups, ${count(rate)} a second`);
  }, PROGRESS_MS);
}

/**
 * @param {import("../output.js").TallyWriting & { soups?: number, root?: string, from?: number, rule?: string,
 *   symmetry?: string, threads?: number, rules?: string }} options
 */
async function action(options) {
  const { root = newRoot(), from = 0, soups = Number.POSITIVE_INFINITY, rule, symmetry, rules: folder } = options;
  if (options.soups && !Number.isSafeInteger(from + soups)) throw new Error("Soups are numbered up to 2^53.");
  const writeTally = tallyWriter(options);
  const tally = new SearchTally(new Searcher({ rule, symmetry, rules: rulesIn(folder) }).run(root, from, 0));
  const signal = interruption();
  const threads = Array.from({ length: Math.min(options.threads ?? availableParallelism(), soups) }, () =>
    startThread({ module, root, rule, symmetry, folder }),
  );
  const timer = followProgress(tally, options.soups);
  try {
    await searchOn(tally, { threads, soups, signal });
  } finally {
    clearInterval(timer);
    clearProgress();
    if (tally.soups < soups)
      console.error(harmless(`Stopped. To go on, use --root ${forShell(root)} --from ${tally.next}.`));
    writeTally(tally);
  }
}

/** In quotes, unless a shell takes it as it is. @param {string} text */
const forShell = (text) => (/^[\w.+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export const search = writingTally(
  new Command("search")
    .summary("Runs random soups on every core, and counts what they leave.")
    .description(
      "Runs random soups on every core, and counts what they leave. " +
        "Each kind is listed with the first seed that gave it. Ctrl+C prints the tally so far.",
    )
    .option("-n, --soups <N>", "How many. Without it, the search runs until Ctrl+C.", wholeFrom(0))
    .option("--root <R>", "A soup's seed is this and its number. The default is a random text.")
    .option("--from <N>", "The first soup's number. The default is 0. Separate ranges add up.", wholeFrom(0))
    .option("--rule <RULE>", "Any rule with two states. The default is B3/S23.")
    .option("--symmetry <NAME>", "One of Catagolue's, such as D8_4. The default is C1.")
    .option("--threads <N>", "The default is one for each core.", wholeFrom(1, MOST_THREADS))
    .addOption(rulesOption()),
).action(action);
