// What goes to standard error: a line of progress, if that is a terminal, warnings and errors.

const { stderr } = process;
let isShown = false;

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
