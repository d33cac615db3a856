// `lifelab search`.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { initSync, Universe } from "../../../pkg/lifelab.js";
import { searchOn } from "../search/pool.js";
import { newRoot, Tally } from "../search/tally.js";
import { verdictOn } from "../search/words.js";
import { asJson, checkWritable, rulesIn, write } from "./files.js";
import { JSON_FLAG, Misuse, numberOption, RULES } from "./options.js";
import { clearProgress, showProgress } from "./progress.js";
import { count, counted, objectLines } from "./words.js";

const MOST_THREADS = 1024;
const PROGRESS_MS = 250;
/** As a shell gives them. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };

/** @param {object} workerData @returns {import("../search/pool.js").Thread} */
function startThread(workerData) {
  const worker = new Worker(new URL("searcher.js", import.meta.url), { workerData });
  return {
    async run(from, count) {
      worker.postMessage({ from, count });
      return (await once(worker, "message"))[0];
    },
    end: () => void worker.terminate(),
  };
}

/** @param {Tally} tally */
function inWords(tally) {
  const { root, from, rule, symmetry } = tally.which;
  const lines = [
    `${counted(tally.soups, "soup")} of ${rule}, ${symmetry}, from ${root}${from}.`,
    verdictOn(tally),
    ...objectLines(tally.objects),
    ...tally.longLived
      .slice(0, 1)
      .map(({ seed, generations }) => `Longest-lived: ${seed}, about ${counted(generations, "generation")}.`),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

/** @type {import("./options.js").Command} */
export const search = {
  usage: "search --soups N [--root R]",
  about:
    "Runs random soups on every core, and counts what they leave.\n" +
    "Each kind is listed with the first seed that gave it. Ctrl+C prints the tally so far.",
  files: 0,
  options: {
    soups: { value: "N", short: "n", about: "How many. Without it, the search runs until Ctrl+C." },
    root: { value: "R", about: "A soup's seed is this and its number. The default is a random text." },
    from: { value: "N", about: "The first soup's number. The default is 0. Separate ranges add up." },
    rule: { value: "RULE", about: "Any rule with two states. The default is B3/S23." },
    symmetry: { value: "NAME", about: "One of Catagolue's, such as D8_4. The default is C1." },
    threads: { value: "N", about: "The default is one for each core." },
    output: { value: "OUT", short: "o", about: "Also write the tally to a .json or .csv file." },
    rules: RULES,
    json: JSON_FLAG,
    csv: { about: "Print CSV." },
  },
  async run(given) {
    const { root = newRoot(), symmetry = "C1", output } = given;
    const [from = 0, soups = Number.POSITIVE_INFINITY] = [
      numberOption(given, "from", 0),
      numberOption(given, "soups", 0),
    ];
    const cores = numberOption(given, "threads", 1, MOST_THREADS) ?? availableParallelism();
    if (given.soups && !Number.isSafeInteger(from + soups)) throw new Misuse("Soups are numbered up to 2^53.");
    if (given.json !== undefined && given.csv !== undefined) throw new Misuse("Choose --json or --csv.");
    if (output !== undefined && !/\.(json|csv)$/i.test(output))
      throw new Misuse("End the file's name in .json or .csv.");
    if (output !== undefined) checkWritable(output);

    const module = await WebAssembly.compile(readFileSync(new URL("../../../pkg/lifelab_bg.wasm", import.meta.url)));
    initSync({ module });
    const { rule } = Universe.soup(root, { rule: given.rule, symmetry, rules: rulesIn(given.rules) });
    const [tally, stop, started] = [
      new Tally({ root, from, rule, symmetry }),
      new AbortController(),
      performance.now(),
    ];
    for (const [signal, code] of Object.entries(EXIT_CODES)) {
      process.on(signal, () => {
        process.exitCode = code;
        stop.abort();
      });
    }
    const rate = () =>
      `${count(Number(((1000 * tally.soups) / (performance.now() - started)).toPrecision(3)))} a second`;
    const timer = setInterval(
      () => showProgress(`${count(tally.soups)}${given.soups ? ` of ${count(soups)}` : ""} soups, ${rate()}`),
      PROGRESS_MS,
    );
    const start = () => startThread({ module, root, rule, symmetry, folder: given.rules });
    try {
      await searchOn(tally, {
        threads: Array.from({ length: Math.min(cores, soups) }, start),
        soups,
        signal: stop.signal,
      });
    } finally {
      clearInterval(timer);
      clearProgress();
      if (tally.soups < soups) console.error(`Stopped. To go on, use --root ${root} --from ${tally.next}.`);
      write("-", given.json !== undefined ? asJson(tally) : given.csv !== undefined ? tally.toCsv() : inWords(tally));
      if (output !== undefined) write(output, /csv$/i.test(output) ? tally.toCsv() : asJson(tally));
    }
  },
};
