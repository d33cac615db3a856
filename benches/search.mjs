// The benchmark's rows for the soup search.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Searcher } from "../pkg/lifelab.js";

const CLI = fileURLToPath(new URL("../cli/main.js", import.meta.url));
const ROOT = "lifelab_";

/** @param {() => unknown} work */
export function cpuSeconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** @param {string} rule @param {string} symmetry @param {number} soups */
function oneThread(rule, symmetry, soups) {
  const searcher = new Searcher({ rule, symmetry });
  const seconds = cpuSeconds(() => searcher.run(ROOT, 0, soups));
  searcher.free();
  return `${soups} soups, ${(soups / seconds).toFixed(0)} a second of CPU time`;
}

/** The whole command, by the clock. */
function twoThreads() {
  const soups = 100_000;
  const [one, two] = ["1", "2"].map((threads) => {
    const [line, started] = [
      ["search", "--root", ROOT, "--soups", `${soups}`, "--threads", threads],
      performance.now(),
    ];
    const tally = execFileSync(process.execPath, [CLI, ...line, "--json"], { encoding: "utf8" });
    return { tally, rate: (1000 * soups) / (performance.now() - started) };
  });
  if (!one || one.tally !== two?.tally) throw new Error("Two threads gave another tally than one.");
  return `${one.rate.toFixed(0)} a second on one thread, ${two.rate.toFixed(0)} on two, ${(two.rate / one.rate).toFixed(2)} times; the same tally`;
}

/** @param {WebAssembly.Memory} memory */
function aMillion(memory) {
  const searcher = new Searcher({});
  const megabytes = Array.from({ length: 10 }, (_, tenth) => {
    searcher.run(ROOT, tenth * 100_000, 100_000);
    return (memory.buffer.byteLength / 2 ** 20).toFixed(0);
  });
  return `MB after each 100,000 soups: ${megabytes.join(", ")}`;
}

/** By name. The first is first so that no other has grown the memory. @type {Record<string, (memory: WebAssembly.Memory) => string>} */
export const SEARCHES = {
  "search, memory": aMillion,
  "search, rate B3/S23 C1": () => oneThread("B3/S23", "C1", 20_000),
  "search, rate B3/S23 D8_4": () => oneThread("B3/S23", "D8_4", 2000),
  "search, rate B36/S23 C1": () => oneThread("B36/S23", "C1", 5000),
  "search, rate B3/S2-i34q C1": () => oneThread("B3/S2-i34q", "C1", 5000),
  "search, rate B3678/S34678 C1": () => oneThread("B3678/S34678", "C1", 20_000),
  "search, rate B2/S C1": () => oneThread("B2/S", "C1", 1000),
  "search, threads": twoThreads,
};
