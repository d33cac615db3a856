import { asJson, print, write } from "../files.js";
import { forEachPattern, readingCommand, titleOf } from "../input.js";
import { censusText } from "../library.js";
import { generationsOption, jsonOption, whole } from "../options.js";
import { advance } from "../progress.js";

/**
 * @param {string[]} files
 * @param {import("../input.js").Reading & { generations?: bigint, maxGenerations?: bigint, json?: boolean }} options
 */
async function action(files, options) {
  const { generations, maxGenerations, json } = options;
  /** @type {object[]} */
  const results = [];
  await forEachPattern(files, options, (universe, source) => {
    if (generations !== undefined) advance(universe, generations);
    const settled = generations === undefined ? universe.settle(maxGenerations) !== undefined : undefined;
    const isAlone = files.length === 1 && (!source.pattern || options.pattern !== undefined);
    if (!json) return print(`${isAlone ? "" : `${titleOf(source)}: `}${censusText(universe, settled)}`);
    const { generation, population } = universe;
    const result = { generation, population, settled, objects: universe.census() };
    if (isAlone) write("-", asJson(result));
    else results.push({ ...source, ...result });
  });
  if (results.length > 0) write("-", asJson(results));
}

export const census = readingCommand("census", "<FILE...>")
  .summary("Runs each pattern until it has settled, and counts its objects.")
  .description("Runs each pattern until it has settled, and counts its objects. One that does not is counted as it is.")
  .addOption(generationsOption("Count after exactly this many generations, settled or not."))
  .option("--max-generations <N>", "How long to wait for it to settle. The default is 200,000.", whole)
  .addOption(jsonOption("Of several patterns, it is a list."))
  .action(action);
