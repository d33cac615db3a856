// `npm run fuzz -- PARSER [SECONDS]`: coverage-guided fuzzing, on stable Rust. It needs a C++ compiler.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SEEDS } from "../tests/fuzz/seeds.mjs";
import { fail, output, root, run } from "./run.mjs";

const [parser = "", seconds = "600"] = process.argv.slice(2);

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
