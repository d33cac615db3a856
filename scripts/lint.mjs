// `npm run lint`: formatting, lints and types. The types need `npm run build` first.
import { run, runTool } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

setUpPackages();
setUpRust();
run("cargo", ["fmt", "--check"]);
// The native tests turn the feature `page` on, so the native library is also checked without them.
const wasm = ["--all-targets", "--target", TARGET];
const features = ["page", "reader"].map((feature) => [...wasm, "--features", feature]);
for (const build of [[], ["--all-targets"], wasm, ...features])
  run("cargo", ["clippy", "--locked", ...build, "--", "-D", "warnings"]);
run("cargo", ["doc", "--locked", "--no-deps"], { env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } });
runTool("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
runTool("typescript", "tsc", []);
