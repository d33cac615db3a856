// Patterns and rule files in.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Command } from "commander";
import { failureOf, nameOf, read } from "./files.js";
import { PatternFile } from "./library.js";
import { rulesOption, wholeFrom } from "./options.js";
import { complain, showProgress, warn } from "./progress.js";

/**
 * @typedef {import("./library.js").Universe} Universe
 * @typedef {{ rule?: string, rules?: string, pattern?: number }} Reading
 * @typedef {{ file: string, pattern?: number }} Source `pattern` is there if the file holds several.
 */

/** A command that reads patterns. @param {string} name @param {"<FILE>" | "<FILE...>" | "[FILE]"} files */
export const readingCommand = (name, files) =>
  new Command(name)
    .argument(files, "In any format that the app opens, or - for standard input.")
    .option("--pattern <N>", "Which of a file's several patterns to take, from 1.", wholeFrom(1))
    .option("--rule <RULE>", "Another rule. The grid stays, unless the rule has a colon.")
    .addOption(rulesOption());

/** The library's `rules` option for a folder. @param {string | undefined} folder */
export function rulesIn(folder) {
  if (folder === undefined) return undefined;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`“${folder}” is no folder.`);
  return (/** @type {string} */ name) => {
    const file = ["rule", "table", "tree"]
      .map((ending) => join(folder, `${basename(name)}.${ending}`))
      .find(existsSync);
    return file && readFileSync(file, "utf8");
  };
}

/** @param {Source} source */
export const titleOf = ({ file, pattern }) => (pattern ? `${nameOf(file)}, pattern ${pattern}` : nameOf(file));

/** @param {string} file @param {Reading} options */
async function readPatterns(file, { rule, rules }) {
  const settings = { rules: rulesIn(rules) };
  const content = await read(file);
  try {
    const patterns = new PatternFile(content, rule, settings);
    for (const notice of patterns.notices) warn(`${nameOf(file)}: ${notice}`);
    return patterns;
  } catch (error) {
    throw failureOf(nameOf(file), error);
  }
}

/** @param {PatternFile} patterns @param {string} file @param {number} number */
function take(patterns, file, number) {
  const source = { file, pattern: patterns.count > 1 ? number : undefined };
  try {
    const universe = patterns.open(number);
    for (const notice of universe.notices) warn(`${titleOf(source)}: ${notice}`);
    return { universe, source };
  } catch (error) {
    throw failureOf(titleOf(source), error);
  }
}

/** For a command that writes one pattern, and must not drop any other. @param {string} file @param {Reading} options */
export async function openOne(file, options) {
  const patterns = await readPatterns(file, options);
  const { count } = patterns;
  if (count > 1 && options.pattern === undefined)
    throw new Error(`${nameOf(file)} holds ${count} patterns. Choose one with --pattern, from 1 to ${count}.`);
  const { universe } = take(patterns, file, options.pattern ?? 1);
  patterns.free();
  return universe;
}

/**
 * Examines every pattern of every file. One that fails is reported, and the others still count.
 * @param {string[]} files @param {Reading} options @param {(universe: Universe, source: Source) => void} examine
 */
export async function forEachPattern(files, options, examine) {
  for (const file of files) {
    const patterns = await readPatterns(file, options).catch(complain);
    if (!patterns) continue;
    const last = options.pattern ?? patterns.count;
    for (let number = options.pattern ?? 1; number <= last; number++) {
      try {
        examineOne(take(patterns, file, number), examine);
      } catch (error) {
        complain(error);
      }
    }
    patterns.free();
  }
}

/** @param {{ universe: Universe, source: Source }} taken @param {(universe: Universe, source: Source) => void} examine */
function examineOne({ universe, source }, examine) {
  try {
    showProgress(`Examining ${titleOf(source)}`);
    examine(universe, source);
  } catch (error) {
    throw failureOf(titleOf(source), error);
  } finally {
    universe.free();
  }
}
