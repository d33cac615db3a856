// What the benchmark runs. Each workload gives the text of a pattern, so that Golly gets the same one.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Universe } from "../pkg/lifelab.js";

/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {bigint} generations
 * @property {() => string | Uint8Array} pattern
 * @property {string[]} algorithms Golly's; the fastest counts
 * @property {number} [cells] on a torus, where every cell is updated
 */

const PATTERNS = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";

/** @param {string} rule @param {number} width @param {number} height */
function soup(rule, width, height) {
  const universe = Universe.infinite(rule.replace(/:.*/, ""));
  universe.randomize(-(width >> 1), -(height >> 1), width, height, 0.5, 1);
  universe.rule = rule;
  const text = universe.serialize("rle");
  universe.free();
  return text;
}

/** @param {string} rule */
const algorithmsFor = (rule) => [rule.startsWith("B") ? "QuickLife" : "Generations"];

/** @type {(rule: string, width: number, height: number, generations: bigint) => Workload} */
const torus = (rule, width, height, generations) => ({
  name: `torus ${width}x${height} ${rule}`,
  generations,
  pattern: () => soup(`${rule}:T${width},${height}`, width, height),
  algorithms: algorithmsFor(rule),
  cells: width * height,
});

/** @type {(rule: string, side: number, generations: bigint) => Workload} */
const plane = (rule, side, generations) => ({
  name: `plane soup ${side} ${rule}`,
  generations,
  pattern: () => soup(rule, side, side),
  algorithms: algorithmsFor(rule),
});

/** @type {(name: string, generations: bigint, algorithms: string[]) => Workload} */
const classic = (name, generations, algorithms) => {
  const entries = readFileSync(new URL("../src/gallery/catalogue.txt", import.meta.url), "utf8").split("\n");
  const cells = entries
    .find((line) => line.startsWith(`${name} |`))
    ?.split(" | ")
    .at(-1);
  return { name: `plane ${name}`, generations, pattern: () => `x = 0, y = 0, rule = B3/S23\n${cells}\n`, algorithms };
};

export const GOLLY_RULES = join(PATTERNS, "..", "Rules/");

/** The `rules` option. @param {string} name */
export const rules = (name) => {
  const file = join(GOLLY_RULES, `${name}.rule`);
  return existsSync(file) ? readFileSync(file, "latin1") : undefined;
};

/** Nothing, unless Golly's patterns are installed. @type {(file: string, generations: bigint, algorithm?: string) => Workload[]} */
const fromGolly = (file, generations, algorithm = "HashLife") => {
  const path = join(PATTERNS, file);
  return existsSync(path)
    ? [
        {
          name: `${algorithm === "HashLife" ? "jump" : "file"} ${file.replace(/.*\//, "")}`,
          generations,
          pattern: () => readFileSync(path),
          algorithms: [algorithm],
        },
      ]
    : [];
};

// Jumps are powers of two, because Golly's HashLife is far slower on other counts and would flatter us.
export const WORKLOADS = [
  torus("B3/S23", 1024, 1024, 1000n),
  torus("B3/S23", 4096, 4096, 200n),
  torus("B3/S23", 1999, 777, 777n),
  torus("B3/S23", 1000, 1000, 10_000n),
  torus("B357/S1358", 1024, 1024, 500n),
  torus("B3/S2-i34q", 1024, 1024, 300n),
  torus("345/2/4", 512, 512, 100n),
  plane("B3/S23", 1024, 5000n),
  plane("B36/S23", 700, 4321n),
  plane("B357/S1358", 500, 1500n),
  plane("B3/S2-i34q", 1024, 1500n),
  plane("B2-a/S12", 1024, 1000n),
  plane("345/2/4", 256, 300n),
  classic("Rabbits", 17_331n, ["QuickLife", "HashLife"]),
  classic("Puffer train", 32_768n, ["QuickLife", "HashLife"]),
  ...fromGolly("Life/Guns/Cordership-gun-p784.rle", 1n << 15n),
  ...fromGolly("HashLife/metapixel-p216-gun.mc.gz", 1n << 18n),
  ...fromGolly("HashLife/catacryst.mc", 1n << 24n),
  ...fromGolly("HashLife/gotts-dots.mc", 1n << 36n),
  ...fromGolly("HashLife/jagged.mc", 1n << 21n),
  ...fromGolly("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1n << 20n),
  ...fromGolly("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1n << 16n),
  ...fromGolly("HashLife/linear-propagator-p237228340.mc.gz", 1n << 16n),
  ...fromGolly("WireWorld/primes.mc", 1n << 16n, "RuleLoader"),
  ...fromGolly("Loops/Langtons-Loops.rle", 1n << 14n, "RuleLoader"),
  ...fromGolly("Loops/Evoloop.rle", 1n << 13n, "RuleLoader"),
  ...fromGolly("Turmites/LangtonsAnt_LLRR.rle", 1n << 17n, "RuleLoader"),
  ...fromGolly("Life/Bounded-Grids/torus.rle", 4000n, "RuleLoader"),
  ...fromGolly("Larger-than-Life/Waffle.mcl", 2000n, "Larger than Life"),
  ...fromGolly("Larger-than-Life/R100-NN-bug.rle", 100n, "Larger than Life"),
];
