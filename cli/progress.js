// What goes to standard error: a line of progress, if that is a terminal, warnings and errors.

const { stderr } = process;
let isShown = false;

/** Strides double while they take less than this, since a long stride is often no slower than a short one. */
const STRIDE_MS = 500;

/** @param {number | bigint} number */
export const count = (number) => number.toLocaleString("en");

/** A file's own text must not steer the terminal. @param {string} text */
export const harmless = (text) => text.replace(/[^\P{Cc}\n\t]/gu, "�");

/** @param {string} text */
export function showProgress(text) {
  if (!stderr.isTTY) return;
  stderr.write(`\r${harmless(text).slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  isShown = true;
}

export function clearProgress() {
  if (isShown) stderr.write("\r\x1b[K");
  isShown = false;
}

/** @param {string} text */
export function warn(text) {
  clearProgress();
  console.error(`lifelab: ${harmless(text)}`);
}

/** The command will end with a failing code. @param {unknown} error */
export function complain(error) {
  warn(error instanceof Error ? error.message : `${error}`);
  process.exitCode = 1;
}

/** Shows how far it has come. @param {import("./library.js").Universe} universe @param {bigint} generations */
export function advance(universe, generations) {
  // A count that is out of range is refused at once.
  if (!stderr.isTTY || universe.generation + generations >= 2n ** 64n) return universe.advance(generations);
  for (let [done, stride] = [0n, 1n]; done < generations; ) {
    showProgress(`Running: ${count(done)} of ${count(generations)} generations, ${(100n * done) / generations}%`);
    const [step, started] = [stride < generations - done ? stride : generations - done, performance.now()];
    universe.advance(step);
    done += step;
    if (performance.now() - started < STRIDE_MS || stride < done / 32n) stride *= 2n;
  }
}
