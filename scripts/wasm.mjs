// Builds the crate into pkg/: one WebAssembly module, with its JavaScript glue and types.
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { root, run, runTool, say } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

/** Panic messages name source files, and should not carry the builder's home folder. */
function pathRemappings() {
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(crates) ? readdirSync(crates) : [];
  return registries.map((registry) => `--remap-path-prefix=${join(crates, registry)}=`);
}

export function buildWasm() {
  setUpPackages();
  setUpRust();
  say("building the WebAssembly");
  run("cargo", ["fetch", "--locked", "--quiet", "--target", TARGET]);
  const flags = `target.${TARGET}.rustflags=${JSON.stringify(pathRemappings())}`;
  run("cargo", ["build", "--profile", "web", "--locked", "--quiet", "--lib", "--target", TARGET, "--config", flags]);

  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "web", "lifelab.wasm");
  const [wasm, finished] = [join(root, "pkg", "lifelab_bg.wasm"), join(root, "pkg", ".optimised")];
  if (existsSync(finished) && statSync(finished).mtimeMs > statSync(built).mtimeMs) return;
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", "pkg", built]);
  runTool("binaryen", "wasm-opt", [wasm, "-O3", "--low-memory-unused", "--strip-debug", "-o", wasm]);
  writeFileSync(finished, "");
}
