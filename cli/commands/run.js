import { pipeline } from "node:stream/promises";
import { Option } from "commander";
import { openOne, readingCommand } from "../input.js";
import { generationsOption, wholeFrom } from "../options.js";
import { patternWriter, writingPattern } from "../output.js";
import { advance } from "../progress.js";

/** The last row is that of the last generation, also if it comes early.
 * @param {import("../library.js").Universe} universe @param {bigint} generations @param {bigint} every */
function* populations(universe, generations, every) {
  const row = () => `${universe.generation},${universe.population}\n`;
  yield `generation,population\n${row()}`;
  for (let rows = generations / every; rows > 0n; rows--) {
    universe.advance(every);
    yield row();
  }
  if (generations % every === 0n) return;
  universe.advance(generations % every);
  yield row();
}

/**
 * @param {string} file
 * @param {import("../input.js").Reading & import("../output.js").Writing
 *   & { generations: bigint, csv?: boolean, every?: number }} options
 */
async function action(file, options) {
  const { generations, csv, every = 1, output = "-" } = options;
  const writePattern = patternWriter(options);
  const universe = await openOne(file, options);
  if (csv) await pipeline(populations(universe, generations, BigInt(every)), process.stdout, { end: false });
  else advance(universe, generations);
  if (!csv || output !== "-") writePattern(universe, { isQuiet: csv });
}

export const run = writingPattern(
  readingCommand("run", "<FILE>")
    .description("Runs a pattern, and writes the result.")
    .addOption(generationsOption("How many, such as 1000, 2.5e6 or 2^40.").makeOptionMandatory()),
)
  .addOption(
    new Option("--csv", "Print the population of each generation. OUT still gets the pattern.").conflicts("json"),
  )
  .addOption(
    new Option("--every <K>", "The generations from one row of the CSV to the next. The default is 1.")
      .argParser(wholeFrom(1))
      .implies({ csv: true }),
  )
  .action(action);
