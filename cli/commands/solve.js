import { InvalidArgumentError, Option } from "commander";
import { asJson, write } from "../files.js";
import { openOne, readingCommand, rulesIn } from "../input.js";
import { problemOf, solve as solveProblem } from "../library.js";
import { choiceOption, wholeFrom } from "../options.js";
import { patternWriter, writingPattern } from "../output.js";
import { showProgress, warn } from "../progress.js";

const EXIT_CODES = { none: 2, "gave up": 3 };

/** @param {string} text */
function signed(text) {
  if (!/^[+-]?\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** @param {string} flags @param {string} about */
const countOption = (flags, about) => new Option(flags, about).argParser(wholeFrom(0, 2 ** 32 - 1));

/**
 * @typedef {import("../library.js").Problem} Problem
 * @param {string | undefined} file
 * @param {import("../input.js").Reading & import("../output.js").Writing & Partial<Problem> & { seconds: number }} options
 */
async function action(file, options) {
  const writePattern = patternWriter(options);
  if (file !== undefined && options.rows) throw new Error("Give a file or --rows, and not both.");
  const isPeriodic = options.period !== undefined || (file === undefined && !options.rows);
  /** @type {Problem} */
  let problem = { kind: isPeriodic ? "periodic" : "predecessor", grow: !options.rows && !options.width, ...options };
  if (file !== undefined) {
    const target = problemOf(await openOne(file, options), problem.kind === "periodic", options.generations ?? 1);
    problem = { ...target, ...problem, rule: target.rule, grow: options.grow ?? options.margin === undefined };
  }
  showProgress("Solving");
  const { outcome, pattern, isOrphan } = solveProblem(problem, {
    seconds: options.seconds,
    rules: rulesIn(options.rules),
  });
  if (pattern || outcome === "found") return pattern && writePattern(pattern, { more: { outcome } });
  process.exitCode = EXIT_CODES[outcome];
  if (options.json) write("-", asJson({ outcome, isOrphan }));
  else if (isOrphan) warn("There is none in any surroundings: the target is a Garden of Eden.");
  else warn(outcome === "none" ? "There is none in this box." : "Gave up: the time or the memory ran out.");
}

export const solve = writingPattern(
  readingCommand("solve", "[FILE]")
    .summary("Finds a predecessor, a still life, an oscillator or a spaceship.")
    .description(
      "Finds a predecessor of FILE or of --rows, or with --period a still life, an oscillator or a spaceship. " +
        "The exit code is 2 if there is none in the box, and 3 if it gave up.",
    )
    .addOption(choiceOption("--kind <KIND>", "The default follows from --period.", ["predecessor", "periodic"]))
    .option("--rows <ROWS>", "Rows of o, . and ?, with commas between them.", (text) => text.trim().split(/[,\s]+/))
    .addOption(countOption("--margin <N>", "Unknown cells around the rows. Around a file, the default is to grow."))
    .addOption(countOption("--width <N>", "Of the box, where there are no rows. The default is to grow."))
    .addOption(countOption("--height <N>", "Of that box."))
    .option("--grow", "Go on to larger boxes until one has an answer.")
    .addOption(countOption("-g, --generations <N>", "How far back. The default is 1."))
    .addOption(choiceOption("--outside <HOW>", "How the cells around the target end.", ["dead", "any"]))
    .addOption(countOption("--period <N>", "1 is a still life."))
    .option("--dx <N>", "How far right it moves in a period.", signed)
    .option("--dy <N>", "How far down.", signed)
    .option("--symmetry <NAME>", "C1, C2, C4, D2-, D2|, D2/, D2\\, D4+, D4X or D8.")
    .addOption(countOption("--max-population <N>", "The most live cells in the answer."))
    .option("--seconds <S>", "When to give up.", Number, 60),
).action(action);
