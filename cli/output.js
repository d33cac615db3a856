// Patterns and tallies out.
import { gzipSync } from "node:zlib";
import { asJson, checkWritable, print, write } from "./files.js";
import { choiceOption, jsonOption } from "./options.js";
import { count, showProgress } from "./progress.js";

/**
 * @typedef {import("commander").Command} Command
 * @typedef {import("./library.js").Universe} Universe
 * @typedef {{ output?: string, format?: string, json?: boolean }} Writing
 */

/** By name, and by a file's ending. @type {Map<string, Parameters<Universe["serialize"]>[0]>} */
const FORMATS = new Map([
  ["rle", "rle"],
  ["cells", "cells"],
  ["life106", "life106"],
  ["lif", "life106"],
  ["life", "life106"],
  ["mc", "mc"],
  ["json", "json"],
]);

/** @param {Command} command */
export const writingPattern = (command) =>
  command
    .option("-o, --output <OUT>", "A .rle, .cells, .lif, .mc or .json file, perhaps .gz. The default is -.")
    .addOption(choiceOption("--format <NAME>", "Whatever the ending. For - the default is rle.", [...FORMATS.keys()]))
    .addOption(jsonOption("Without OUT, it has the pattern too."));

/** Checks the options before any long work, and gives the function that writes. @param {Writing} options */
export function patternWriter({ output = "-", format: named, json }) {
  const ending = output === "-" ? "rle" : /\.(\w+?)(\.gz)?$/i.exec(output)?.[1];
  const format = FORMATS.get(named ?? ending?.toLowerCase() ?? "");
  if (!format)
    throw new Error(`The name ${output} tells no format: use --format with rle, cells, life106, mc or json.`);
  checkWritable(output);
  return (/** @type {Universe} */ universe, { isQuiet = false, more = {} } = {}) => {
    showProgress("Writing");
    const { rule, generation, population, bounds = null } = universe;
    const [facts, text] = [{ ...more, rule, generation, population, bounds }, universe.serialize(format)];
    if (output === "-") return write("-", json ? asJson({ ...facts, pattern: text }) : text);
    write(output, /\.gz$/i.test(output) ? gzipSync(text) : text);
    if (json) write("-", asJson(facts));
    else if (!isQuiet) print(`Wrote ${output}: generation ${count(generation)}, population ${count(population)}.\n`);
  };
}

/** @typedef {{ output?: string, json?: boolean, csv?: boolean }} TallyWriting */

/** @param {Command} command */
export const writingTally = (command) =>
  command
    .option("-o, --output <OUT>", "Also write the tally to a .json or .csv file.")
    .addOption(jsonOption().conflicts("csv"))
    .option("--csv", "Print CSV.");

/** Checks the options before any long work, and gives the function that writes. @param {TallyWriting} options */
export function tallyWriter({ output, json, csv }) {
  if (output !== undefined) {
    if (!/\.(json|csv)$/i.test(output)) throw new Error("End the file's name in .json or .csv.");
    checkWritable(output);
  }
  return (/** @type {import("./library.js").SearchTally} */ tally) => {
    if (json || csv) write("-", csv ? tally.csv() : asJson(tally.saved()));
    else print(tally.text());
    if (output !== undefined) write(output, /csv$/i.test(output) ? tally.csv() : asJson(tally.saved()));
  };
}
