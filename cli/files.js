// Bytes in and out. `-` is the standard input or output.
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { clearProgress, harmless, showProgress } from "./progress.js";

/** @param {string} file */
export const nameOf = (file) => (file === "-" ? "standard input" : file);

/** @param {string} what @param {unknown} error */
export function failureOf(what, error) {
  const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const reason = getSystemErrorMap().get(errno)?.[1];
  return new Error(`${what}: ${reason ? `${reason}.` : message}`);
}

/** @param {string} file */
export async function read(file) {
  if (file === "-") return buffer(process.stdin);
  showProgress(`Reading ${file}`);
  return readFile(file).catch((error) => Promise.reject(failureOf(file, error)));
}

/** Long work should not end in finding that it has nowhere to go. @param {string} file */
export function checkWritable(file) {
  if (file === "-") return;
  if (!existsSync(dirname(file))) throw new Error(`${file}: there is no folder ${dirname(file)}.`);
  if (existsSync(file) && statSync(file).isDirectory()) throw new Error(`${file} is a folder.`);
}

/** A file is written beside its place and then renamed, so it is whole or as it was.
 * @param {string} file @param {string | Uint8Array} content */
export function write(file, content) {
  clearProgress();
  if (file === "-") return void process.stdout.write(content);
  const old = statSync(file, { throwIfNoEntry: false });
  // A device or a pipe must stay what it is.
  if (old && !old.isFile()) return writeFileSync(file, content);
  const target = old ? realpathSync(file) : file;
  const draft = join(dirname(target), `.lifelab-${process.pid}.tmp`);
  // With a listener, Ctrl+C waits until the draft is gone.
  const postpone = () => process.exit(130);
  process.once("SIGINT", postpone);
  try {
    writeFileSync(draft, content, { mode: old?.mode, flush: true });
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw failureOf(file, error);
  }
}

/** Text for people. @param {string} text */
export const print = (text) => write("-", harmless(text));

/** A bigint that a number cannot hold becomes a string. @param {unknown} value */
export function asJson(value) {
  /** @param {string} _ @param {unknown} field */
  const exact = (_, field) =>
    typeof field !== "bigint" ? field : Number.isSafeInteger(Number(field)) ? Number(field) : `${field}`;
  return `${JSON.stringify(value, exact, 2)}\n`;
}
