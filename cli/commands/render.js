import { extname } from "node:path";
import { asJson, checkWritable, print, write } from "../files.js";
import { openOne, readingCommand } from "../input.js";
import { choiceOption, generationsOption, jsonOption, size, wholeFrom } from "../options.js";
import { advance, showProgress } from "../progress.js";

/** @typedef {import("../library.js").RenderOptions} RenderOptions */

/** @type {RenderOptions["format"][]} */
const FORMATS = ["png", "svg", "gif"];
/** @type {import("../library.js").Theme[]} */
const THEMES = ["lagoon", "ember", "orchid", "meadow", "ink"];

/**
 * @param {string} file
 * @param {import("../input.js").Reading & Partial<RenderOptions>
 *   & { output: string, generations?: bigint, size?: import("../options.js").Size, json?: boolean }} options
 */
async function action(file, options) {
  const { output, theme, dark, frames, fps, step, follow, transparent, gridLines } = options;
  const format = options.format ?? FORMATS.find((name) => extname(output).toLowerCase() === `.${name}`);
  if (!format) throw new Error("End the picture's name in .svg, .png or .gif, or use --format.");
  checkWritable(output);
  const universe = await openOne(file, options);
  advance(universe, options.generations ?? 0n);
  showProgress("Drawing");
  const picture = universe.render({
    format,
    theme,
    dark,
    frames,
    fps,
    step,
    follow,
    transparent,
    gridLines,
    ...options.size,
  });
  write(output, picture);
  if (output === "-") return;
  if (options.json)
    write("-", asJson({ file: output, format, bytes: picture.length, generation: universe.generation }));
  else print(`Wrote ${output}.\n`);
}

export const render = readingCommand("render", "<FILE>")
  .summary("Draws a pattern as a PNG or an SVG, or records it as a GIF.")
  .description(
    "Draws a pattern as a PNG or an SVG, or records it as a GIF. An oscillator's GIF holds exactly one period.",
  )
  .requiredOption("-o, --output <OUT>", "A .png, .svg or .gif file, or - with --format.")
  .addOption(choiceOption("--format <NAME>", "Whatever the ending.", FORMATS))
  .addOption(generationsOption("Run this many generations first."))
  .option("--size <WxH>", "In pixels, such as 1920x1080. By default it suits the pattern.", size)
  .option("--frames <N>", "The most frames in a GIF, up to 1000. The default is one period, or else 100.", wholeFrom(1))
  .option("--fps <N>", "A GIF's frames a second, up to 50. The default is 10.", wholeFrom(1))
  .option("--step <N>", "The generations from one frame to the next. The default is 1.", wholeFrom(1))
  .option("--follow", "Move with the pattern, so that a spaceship's GIF loops.")
  .addOption(choiceOption("--theme <NAME>", "The default is the first; ink is black and white.", THEMES))
  .option("--dark", "On a dark ground.")
  .option("--transparent", "On a clear ground.")
  .option("--grid-lines", "Show the dead cells, as the page does.")
  .addOption(jsonOption())
  .action(action);
