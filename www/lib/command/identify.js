// `lifelab identify`.
import { asJson, failureOf, nameOf, open, write } from "./files.js";
import { JSON_FLAG, RULES, wholeOption } from "./options.js";
import { complain, showProgress } from "./progress.js";
import { count, counted, objectLines } from "./words.js";

/** @param {{ kind: string, period: number, dx: number, dy: number }} found */
function motionOf({ kind, period, dx, dy }) {
  const moves = dx !== 0 || dy !== 0 ? `, moving by (${dx}, ${dy})` : "";
  return period > 1 || moves ? `${kind}, period ${count(period)}${moves}` : kind;
}

/** @param {import("../index.js").Identity} found */
function headline(found) {
  const { kind, name, after, growth } = found;
  if (growth) return motionOf(growth);
  if (kind === "unknown") return "no repeat and no regular growth was found";
  if (kind === "dies") return after ? `dies after ${counted(after, "generation")}` : "empty";
  return `${name ? `${name}, ` : ""}${motionOf(found)}${after ? `, after ${counted(after, "generation")}` : ""}`;
}

/** @param {import("../index.js").Identity} found */
function facts({ apgcode, box, heat, volatility, mod, minPopulation, maxPopulation, minRule, maxRule, growth }) {
  const rows = Object.entries({
    apgcode,
    cells: minPopulation === maxPopulation ? minPopulation : `${minPopulation} to ${maxPopulation}`,
    box: box && `${box.width}×${box.height}`,
    heat: heat?.toFixed(1),
    volatility: volatility?.toFixed(2),
    mod,
    "least rule": minRule,
    "greatest rule": maxRule,
  });
  const emitted = objectLines(growth?.emits ?? []).map((line, place) => [place === 0 ? "each period" : "", line]);
  return [...rows, ...emitted].flatMap(([name = "", value]) =>
    value === undefined ? [] : `  ${name.padEnd(13)}  ${value}`,
  );
}

/** @type {import("./options.js").Command} */
export const identify = {
  usage: "identify FILE...",
  about: "Says what each pattern is, with its figures and codes.\nA FILE may be - for standard input.",
  files: Number.POSITIVE_INFINITY,
  options: {
    "max-generations": {
      value: "N",
      about: "How far to look. The default is 4096 for a repeat, and 16,384 for growth.",
    },
    rules: RULES,
    json: { about: `${JSON_FLAG.about} It is a list, with an entry for each file.` },
  },
  async run(given, files) {
    const reach = wholeOption(given, "max-generations");
    const results = [];
    for (const [place, file] of files.entries()) {
      const universe = await open(file, given).catch(complain);
      if (!universe) continue;
      try {
        showProgress(`Identifying ${nameOf(file)}: ${place + 1} of ${files.length}`);
        const found = universe.identify(reach);
        if (given.json !== undefined) results.push({ file, ...found });
        else write("-", [`${nameOf(file)}: ${headline(found)}`, ...facts(found), ""].join("\n"));
      } catch (error) {
        complain(failureOf(nameOf(file), error));
      }
      universe.free();
    }
    if (results.length > 0) write("-", asJson(results));
  },
};
