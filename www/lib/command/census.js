// `lifelab census`.
import { asJson, open, write } from "./files.js";
import { GENERATIONS, JSON_FLAG, RULES, wholeOption } from "./options.js";
import { showProgress } from "./progress.js";
import { advance } from "./run.js";
import { count, counted, objectLines } from "./words.js";

/** @type {import("./options.js").Command} */
export const census = {
  usage: "census FILE",
  about:
    "Runs a pattern until it has settled, and counts its objects.\n" +
    "One that does not settle is counted as it is. FILE may be - for standard input.",
  files: 1,
  options: {
    generations: { ...GENERATIONS, about: "Count after exactly this many generations, settled or not." },
    "max-generations": { value: "N", about: "How long to wait for it to settle. The default is 200,000." },
    rules: RULES,
    json: JSON_FLAG,
  },
  async run(given, [file = ""]) {
    const [generations, patience] = ["generations", "max-generations"].map((name) => wholeOption(given, name));
    const universe = await open(file, given);
    showProgress("Running until settled");
    if (generations !== undefined) advance(universe, generations);
    const settled = generations === undefined ? universe.settle(patience) !== undefined : undefined;
    showProgress("Counting objects");
    const [objects, { generation, population }] = [universe.census(), universe];
    if (given.json !== undefined) return write("-", asJson({ generation, population, settled, objects }));
    const when = settled ? "Settled at" : settled === undefined ? "At" : "It was not seen to settle. At";
    const all = objects.reduce((sum, tally) => sum + (tally.kind === "unknown" ? 0 : tally.count), 0);
    const summary = `${when} generation ${count(generation)}: ${counted(all, "object")}, ${counted(population, "cell")}.`;
    write("-", [summary, ...objectLines(objects), ""].join("\n"));
  },
};
