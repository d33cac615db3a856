// `lifelab run` and `lifelab convert`.
import { gzipSync } from "node:zlib";
import { asJson, checkWritable, open, write } from "./files.js";
import { JSON_FLAG, Misuse, RULES, wholeOption } from "./options.js";
import { showProgress } from "./progress.js";
import { count } from "./words.js";

/** @typedef {Parameters<import("../index.js").Universe["serialize"]>[0]} Format */

/** By name, and by a file's ending. @type {Map<string, Format>} */
const FORMATS = new Map([
  ["rle", "rle"],
  ["cells", "cells"],
  ["life106", "life106"],
  ["lif", "life106"],
  ["life", "life106"],
  ["mc", "mc"],
]);

/** Strides double while they take less than this, since a long stride is often no slower than a short one. */
const STRIDE_MS = 500;

const WRITING = {
  output: { value: "OUT", short: "o", about: "A .rle, .cells, .lif or .mc file, perhaps .gz. The default is -." },
  format: { value: "NAME", about: "rle, cells, life106 or mc, whatever the ending. For - the default is rle." },
  rules: RULES,
  json: { about: `${JSON_FLAG.about} Without OUT, it has the pattern too.` },
};

/** @param {import("../index.js").Universe} universe @param {bigint} generations */
export function advance(universe, generations) {
  // A count that is out of range is refused at once.
  if (!process.stderr.isTTY || universe.generation + generations >= 2n ** 64n) return universe.advance(generations);
  for (let [done, stride] = [0n, 1n]; done < generations; ) {
    showProgress(`Running: ${count(done)} of ${count(generations)} generations, ${(100n * done) / generations}%`);
    const [step, started] = [stride < generations - done ? stride : generations - done, performance.now()];
    universe.advance(step);
    done += step;
    if (performance.now() - started < STRIDE_MS || stride < done / 32n) stride *= 2n;
  }
}

/** @param {import("./options.js").Given} given @param {string} file @param {bigint} generations */
async function runAndWrite(given, file, generations) {
  const { output = "-" } = given;
  const ending = output === "-" ? "rle" : /\.(\w+?)(\.gz)?$/i.exec(output)?.[1];
  const format = FORMATS.get((given.format ?? ending ?? "").toLowerCase());
  if (!format) {
    const fault = given.format === undefined ? `The name ${output} tells no format` : `“${given.format}” is no format`;
    throw new Misuse(`${fault}: use --format with rle, cells, life106 or mc.`);
  }
  checkWritable(output);
  const universe = await open(file, given);
  advance(universe, generations);
  showProgress("Writing");
  const { rule, generation, population, bounds = null } = universe;
  const [text, isJson] = [universe.serialize(format), given.json !== undefined];
  if (output === "-")
    return write("-", isJson ? asJson({ rule, generation, population, bounds, pattern: text }) : text);
  write(output, /\.gz$/i.test(output) ? gzipSync(text) : text);
  const summary = `Wrote ${output}: generation ${count(generation)}, population ${count(population)}.\n`;
  write("-", isJson ? asJson({ rule, generation, population, bounds }) : summary);
}

/** @type {import("./options.js").Command} */
export const run = {
  usage: "run FILE --generations N [-o OUT]",
  about: "Runs a pattern, and writes the result.\nFILE is in any format that the app opens, or - for standard input.",
  files: 1,
  options: { generations: { value: "N", short: "g", about: "How many, such as 1000, 1e9 or 2^40." }, ...WRITING },
  async run(given, [file = ""]) {
    const generations = wholeOption(given, "generations");
    if (generations === undefined) throw new Misuse("Say how far to run, with --generations.");
    await runAndWrite(given, file, generations);
  },
};

/** @type {import("./options.js").Command} */
export const convert = {
  usage: "convert FILE [-o OUT]",
  about: "Writes a pattern in another format.\nFILE is in any format that the app opens, or - for standard input.",
  files: 1,
  options: WRITING,
  run: (given, [file = ""]) => runAndWrite(given, file, 0n),
};
