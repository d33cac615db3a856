// `lifelab render`. It asks the app's own editor for the picture, so that the two look the same.
import * as page from "../../../pkg/lifelab.js";
import { encodePng } from "../../../pkg/lifelab.js";
import { asJson, checkWritable, open, write } from "./files.js";
import { GENERATIONS, JSON_FLAG, Misuse, numberOption, RULES, wholeOption } from "./options.js";
import { showProgress } from "./progress.js";
import { advance } from "./run.js";

/** @typedef {import("../index.js").Universe} Universe */

/** @type {page.Theme[]} */
const THEMES = ["lagoon", "ember", "orchid", "meadow", "ink"];
const MARGIN = 2n;
/** A GIF follows what leaves the pattern only this far beyond the pattern's own size. */
const ROOM = 24n;
const WORK_MS = 200;

/** Math.min and Math.max take no bigints. @param {bigint[]} values */
const least = (...values) => values.reduce((best, value) => (value - best < 0n ? value : best));
/** @param {bigint[]} values */
const most = (...values) => -least(...values.map((value) => -value));

/** Around what the pattern covers in so many frames.
 * @param {Universe} universe @param {number} frames @returns {[bigint, bigint, bigint, bigint]} */
function stage(universe, frames) {
  const home = universe.bounds ?? { x: 0n, y: 0n, width: 1n, height: 1n };
  const [film, reach] = [universe.clone(), most(home.width, home.height) + ROOM];
  let [left, top, right, bottom] = [home.x, home.y, home.x + home.width, home.y + home.height];
  for (let frame = 1; frame < frames; frame++) {
    film.tick();
    const { x, y, width, height } = film.bounds ?? home;
    [left, top, right, bottom] = [least(left, x), least(top, y), most(right, x + width), most(bottom, y + height)];
  }
  [left, top] = [most(left, home.x - reach) - MARGIN, most(top, home.y - reach) - MARGIN];
  right = least(right, home.x + home.width + reach) + MARGIN;
  bottom = least(bottom, home.y + home.height + reach) + MARGIN;
  return [left, top, right - left, bottom - top];
}

/** @param {Universe} universe @param {page.Look} look */
function workbenchWith(universe, look) {
  const { patterns, refusals } = page.readPatterns(universe.serialize("mc"), "", () => {});
  if (!patterns[0]) throw new Error(refusals[0]?.message);
  const workbench = new page.Workbench();
  workbench.execute({ setLook: { look } });
  workbench.execute({ open: { source: { stored: patterns[0].board }, ownership: "opened", rule: undefined } });
  return workbench;
}

/** @param {page.Workbench} workbench */
function png(workbench) {
  const { width, rgba } = /** @type {page.Picture} */ (workbench.answer("picture").value);
  return encodePng(rgba, width);
}

/** @param {page.Workbench} workbench @param {number} frames @param {number} framesASecond */
function gif(workbench, frames, framesASecond) {
  workbench.execute({ recordGif: { frames, hundredths: Math.round(100 / framesASecond) } });
  for (let { busy } = workbench.status(); busy; { busy } = workbench.status()) {
    showProgress(`${busy.label}: ${Math.round(100 * (busy.share ?? 0))}%`);
    workbench.work(WORK_MS);
  }
  return /** @type {page.Gif} */ (workbench.answer("gif").value).bytes;
}

/** @type {import("./options.js").Command} */
export const render = {
  usage: "render FILE -o OUT.png|OUT.gif",
  about:
    "Draws a pattern as a PNG, or records it as a GIF.\n" +
    "An oscillator's GIF holds exactly one period. FILE may be - for standard input.",
  files: 1,
  options: {
    output: { value: "OUT", short: "o", about: "A .png or .gif file, or - with --format." },
    format: { value: "NAME", about: "png or gif, whatever the ending." },
    generations: GENERATIONS,
    frames: { value: "N", about: "The generations in a GIF, up to 1000. The default is 100." },
    fps: { value: "N", about: "A GIF's frames a second, up to 50. The default is 10." },
    theme: { value: "NAME", about: `${THEMES.join(", ")}. The default is the first; ink is black and white.` },
    dark: { about: "On a dark ground." },
    rules: RULES,
    json: JSON_FLAG,
  },
  async run(given, [file = ""]) {
    const { output } = given;
    if (output === undefined) throw new Misuse("Name the picture's file, with -o.");
    const format = (given.format ?? output.split(".").at(-1))?.toLowerCase();
    if (format !== "png" && format !== "gif")
      throw new Misuse("End the picture's name in .png or .gif, or use --format.");
    const theme = THEMES.find((name) => name === (given.theme?.toLowerCase() ?? THEMES[0]));
    if (!theme) throw new Misuse(`“${given.theme}” is no theme: choose one of ${THEMES.join(", ")}.`);
    const [frames = 100, framesASecond = 10] = [
      numberOption(given, "frames", 1, 1000),
      numberOption(given, "fps", 1, 50),
    ];
    const generations = wholeOption(given, "generations") ?? 0n;
    checkWritable(output);

    const universe = await open(file, given);
    advance(universe, generations);
    showProgress("Drawing");
    const workbench = workbenchWith(universe, { theme, dark: given.dark !== undefined });
    workbench.execute({ select: { area: stage(universe, format === "gif" ? frames : 1) } });
    const picture = format === "gif" ? gif(workbench, frames, framesASecond) : png(workbench);
    write(output, picture);
    if (output === "-") return;
    const facts = { file: output, format, bytes: picture.length, generation: universe.generation };
    write("-", given.json === undefined ? `Wrote ${output}.\n` : asJson(facts));
  },
};
