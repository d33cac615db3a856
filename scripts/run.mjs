// Runs the programs that the other scripts need.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");
export const windows = process.platform === "win32";

/** Progress goes to stderr, because `npm pack` prints its result on stdout. @param {string} message */
export function say(message) {
  console.error(`lifelab: ${message}`);
}

/** @param {string} message @returns {never} */
export function fail(message) {
  say(message);
  process.exit(1);
}

/**
 * Gives whether the program succeeded.
 * @param {string} program @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/** Ends this process if the program fails. @type {(...args: Parameters<typeof attempt>) => void} */
export function run(program, args, options) {
  if (!attempt(program, args, options)) fail(`“${program} ${args.join(" ")}” failed.`);
}

/** What a program prints, or undefined if it fails. @param {string} program @param {string[]} args */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** The script behind an npm package's command. @param {string} name @param {string} command */
export function scriptOf(name, command) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return join(folder, typeof bin === "string" ? bin : bin[command]);
}

/** Runs an npm package's command. @param {string} name @param {string} command @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] */
export function runTool(name, command, args, options) {
  run(process.execPath, [scriptOf(name, command), ...args], options);
}

/** @param {string} program */
export function findOnPath(program) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, windows ? `${program}.exe` : program)).find(existsSync);
}

/** @param {string} folder */
export function putFirstOnPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
