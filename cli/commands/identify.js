import { asJson, print, write } from "../files.js";
import { forEachPattern, readingCommand, titleOf } from "../input.js";
import { identityText } from "../library.js";
import { jsonOption, whole } from "../options.js";

/** @param {string[]} files @param {import("../input.js").Reading & { maxGenerations?: bigint, json?: boolean }} options */
async function action(files, options) {
  /** @type {object[]} */
  const results = [];
  await forEachPattern(files, options, (universe, source) => {
    if (options.json) results.push({ ...source, ...universe.identify(options.maxGenerations) });
    else print(`${titleOf(source)}: ${identityText(universe, options.maxGenerations)}`);
  });
  if (results.length > 0) write("-", asJson(results));
}

export const identify = readingCommand("identify", "<FILE...>")
  .description("Says what each pattern is, with its figures and codes.")
  .option("--max-generations <N>", "How far to look.", whole)
  .addOption(jsonOption("It is a list, with an entry for each pattern."))
  .action(action);
