// `npm run fuzz -- PARSER [SECONDS]`: coverage-guided fuzzing, on stable Rust. It needs a C++ compiler.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { fail, output, root, run } from "./run.mjs";

const [parser = "", seconds = "600"] = process.argv.slice(2);

/** @param {string} name */
const fixture = (name) => readFileSync(join(root, "tests", "fixtures", name));

/** @type {Record<string, (string | Buffer)[]>} */
const SEEDS = {
  patterns: [
    ...["export.rle", "export.cells", "export.lif", "export.mc", "glider.rle.gz"].map(fixture),
    "> [code]x = 3, y = 1, rule = LifeHistory\r\n.A$2BpA![/code]",
    "#MCell 4\n#GAME Generations\n#RULE /2/30\n#BOARD 9x9\n#WRAP 1\n#L .A$2aB",
    "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n",
    "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1",
    "[[0,1],[1,1]]",
    "xq4_153/b3s23",
  ],
  rules: [
    "B3/S23:T8+2,6",
    "b2-a3ik/s12:K8*+1,6",
    "345/2/4H:S5",
    "MAPAAD//w/3:C4,4",
    "Day & NightHistory",
    "B03/S23V:P3,3",
  ],
  links: [fixture("link-v1.txt"), inflateSync(Buffer.from(`${fixture("link-v1.txt")}`.slice(3), "base64url"))],
  stored: [fixture("board-v1.bin").subarray(0, -4)],
};

const seeds = SEEDS[parser] ?? fail(`name a parser: ${Object.keys(SEEDS).join(", ")}`);
const [folder, host] = [join(root, "target", "fuzz"), output("rustc", ["--print", "host-tuple"]) ?? ""];
const corpus = join(folder, parser);
mkdirSync(corpus, { recursive: true });
for (const [index, seed] of seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed);

const coverage = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"].map(
  (name) => `-Cllvm-args=-sanitizer-coverage-${name}`,
);
const env = {
  ...process.env,
  PARSER: parser,
  RUSTFLAGS: ["--cfg=fuzzing", "-Cpasses=sancov-module", ...coverage].join(" "),
};
const build = ["--release", "--manifest-path", "tests/fuzz/Cargo.toml", "--target-dir", folder, "--target", host];
const limits = [
  `-max_total_time=${seconds}`,
  "-max_len=2048",
  "-timeout=60",
  "-rss_limit_mb=3000",
  `-artifact_prefix=${corpus}-`,
];
run("cargo", ["run", "--quiet", ...build, "--", ...limits, corpus], { env });
