// `npm run lint`: formatting, lints and types. The types need `npm run build` first.
import { run, runTool } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

setUpPackages();
setUpRust();
run("cargo", ["fmt", "--check"]);
for (const target of [[], ["--target", TARGET]])
  run("cargo", ["clippy", "--locked", "--all-targets", ...target, "--", "-D", "warnings"]);
run("cargo", ["doc", "--locked", "--no-deps"], { env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } });
runTool("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
runTool("typescript", "tsc", []);
