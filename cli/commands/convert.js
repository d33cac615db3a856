import { openOne, readingCommand } from "../input.js";
import { patternWriter, writingPattern } from "../output.js";

/** @param {string} file @param {import("../input.js").Reading & import("../output.js").Writing} options */
async function action(file, options) {
  const writePattern = patternWriter(options);
  writePattern(await openOne(file, options));
}

export const convert = writingPattern(readingCommand("convert", "<FILE>"))
  .description("Writes a pattern in another format.")
  .action(action);
