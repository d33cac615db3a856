import { Command } from "commander";
import { buildCircuit } from "../library.js";
import { patternWriter, writingPattern } from "../output.js";

/**
 * @param {string[]} words
 * @param {import("../output.js").Writing & { set?: string[] }} options
 */
function action(words, options) {
  const writePattern = patternWriter(options);
  writePattern(buildCircuit(words.join(" "), options.set?.join(",") ?? ""));
}

export const circuit = writingPattern(
  new Command("circuit")
    .description("Writes a pattern in which gliders work out a formula.")
    .argument("<FORMULA...>", 'Such as "a and not b", with or, xor and brackets; or "half adder" or "2-bit adder".')
    .option("--set <INPUTS>", "Such as a=1,b=0. The others are 0.", (text, /** @type {string[]} */ earlier = []) => [
      ...earlier,
      text,
    ]),
).action(action);
