import { Command } from "commander";
import { failureOf, nameOf, read } from "../files.js";
import { SearchTally } from "../library.js";
import { tallyWriter, writingTally } from "../output.js";

/** @param {Uint8Array} bytes */
function partIn(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error("This is no JSON, or it is cut off. A part is what lifelab search writes to a .json file.");
  }
}

/** @param {string[]} files @param {import("../output.js").TallyWriting} options */
async function action(files, options) {
  const writeTally = tallyWriter(options);
  /** @type {SearchTally | undefined} */
  let tally;
  for (const file of files) {
    const bytes = await read(file);
    try {
      if (tally) tally.add(partIn(bytes));
      else tally = new SearchTally(partIn(bytes));
    } catch (error) {
      throw failureOf(nameOf(file), error);
    }
  }
  if (tally) writeTally(tally);
}

export const merge = writingTally(
  new Command("merge")
    .summary("Adds up the parts of a search.")
    .description("Adds up the parts of a search. They must have one root, rule and symmetry, and must not overlap.")
    .argument("<PART.json...>", "What search wrote, or - for standard input."),
).action(action);
