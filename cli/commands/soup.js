import { randomInt } from "node:crypto";
import { Command } from "commander";
import { rulesIn } from "../input.js";
import { Universe } from "../library.js";
import { rulesOption, size, whole } from "../options.js";
import { patternWriter, writingPattern } from "../output.js";

/**
 * @param {import("../output.js").Writing
 *   & { size: import("../options.js").Size, density: number, seed?: bigint, rule?: string, rules?: string }} options
 */
function action(options) {
  const { density, seed = randomInt(2 ** 32), rule, rules } = options;
  const { width, height } = options.size;
  const writePattern = patternWriter(options);
  const torus = new Universe(width, height, rule, { rules: rulesIn(rules) });
  torus.randomize(-Math.floor(width / 2), -Math.floor(height / 2), width, height, density, seed);
  torus.comments = `A soup of density ${density}, from the seed ${seed}.`;
  writePattern(torus);
}

export const soup = writingPattern(
  new Command("soup")
    .description("Writes a torus of random cells.")
    .requiredOption("--size <WxH>", "In cells, such as 64x48.", size)
    .option("--density <D>", "The share of live cells, from 0 to 1.", (text) => Number(text.trim() || Number.NaN), 0.5)
    .option("--seed <N>", "The same seed gives the same cells. The default is a random one.", whole)
    .option("--rule <RULE>", "The default is B3/S23. It may name another grid of that size.")
    .addOption(rulesOption()),
).action(action);
