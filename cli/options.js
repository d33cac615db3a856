// The options that several commands share, and the readers of their values.
import { InvalidArgumentError, Option } from "commander";
import { parseWhole } from "./library.js";

/** As the page reads them: 1000, 1,000, 2.5e6 or 2^40. @param {string} text */
export function whole(text) {
  try {
    return parseWhole(text);
  } catch (error) {
    throw new InvalidArgumentError(/** @type {Error} */ (error).message);
  }
}

/** @param {number} least */
export const wholeFrom =
  (least, most = Number.MAX_SAFE_INTEGER) =>
  (/** @type {string} */ text) => {
    const number = whole(text);
    if (number < least || number > most) throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
    return Number(number);
  };

/** @typedef {{ width: number, height: number }} Size */

/** @param {string} text @returns {Size} */
export function size(text) {
  const [width, height = width, ...others] = text.split(/[x×]/i).map(wholeFrom(1));
  if (!width || !height || others.length > 0) throw new InvalidArgumentError("Give a width and a height, as in 64x48.");
  return { width, height };
}

/** A name in any letter case. @param {string} flags @param {string} about @param {string[]} names */
export function choiceOption(flags, about, names) {
  const option = new Option(flags, about).choices(names);
  const { parseArg } = option;
  return option.argParser((text) => parseArg?.(text.toLowerCase(), undefined));
}

/** @param {string} about */
export const generationsOption = (about) => new Option("-g, --generations <N>", about).argParser(whole);
export const rulesOption = () => new Option("--rules <DIR>", "A folder of .rule files.");
export const jsonOption = (more = "") => new Option("--json", `Print JSON, for programs. ${more}`.trim());
