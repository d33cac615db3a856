// Patterns and rule files in, and results out. `-` is the standard input or output.
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import init, { Universe } from "../index.js";
import { Misuse } from "./options.js";
import { clearProgress, showProgress, warn } from "./progress.js";

/** @param {string} file */
export const nameOf = (file) => (file === "-" ? "standard input" : file);

/** @param {string} what @param {unknown} error */
export function failureOf(what, error) {
  const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const reason = getSystemErrorMap().get(errno)?.[1];
  return new Error(`${what}: ${reason ? `${reason}.` : message}`);
}

/** The library's `rules` option for a folder. @param {string | undefined} folder */
export function rulesIn(folder) {
  if (folder === undefined) return undefined;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Misuse(`“${folder}” is no folder.`);
  return (/** @type {string} */ name) => {
    const file = ["rule", "table", "tree"]
      .map((ending) => join(folder, `${basename(name)}.${ending}`))
      .find(existsSync);
    return file && readFileSync(file, "utf8");
  };
}

/** @param {string} file @param {import("./options.js").Given} given */
export async function open(file, given) {
  const options = { marks: true, rules: rulesIn(given.rules) };
  await init();
  try {
    if (file !== "-") showProgress(`Reading ${file}`);
    const content = file === "-" ? await buffer(process.stdin) : readFileSync(file);
    const all = Universe.parseAll(content, options);
    if (all[0] && all.length === 1) return all[0];
    for (const universe of all) universe.free();
    warn(`${nameOf(file)} holds ${all.length} patterns. Only one is used: the first of those most clearly written.`);
    return Universe.parse(content, options);
  } catch (error) {
    throw failureOf(nameOf(file), error);
  }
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

/** A bigint that a number cannot hold becomes a string. @param {unknown} value */
export function asJson(value) {
  /** @param {string} _ @param {unknown} field */
  const exact = (_, field) =>
    typeof field !== "bigint" ? field : Number.isSafeInteger(Number(field)) ? Number(field) : `${field}`;
  return `${JSON.stringify(value, exact, 2)}\n`;
}
