// Builds the crate into pkg/: the WebAssembly, its JavaScript glue and their types.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { root, run, runTool, say } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

export function buildWasm() {
  setUpPackages();
  setUpRust();
  say("building the WebAssembly");
  run("cargo", ["fetch", "--locked", "--quiet", "--target", TARGET]);
  // Panic messages name source files, and should not carry the builder's home folder.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const sources = existsSync(crates) ? readdirSync(crates).map((registry) => join(crates, registry)) : [];
  const flags = JSON.stringify(sources.map((folder) => `--remap-path-prefix=${folder}=`));
  const build = ["build", "--profile", "web", "--locked", "--quiet", "--lib", "--target", TARGET];
  run("cargo", [...build, "--config", `target.${TARGET}.rustflags=${flags}`]);
  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "web", "lifelab.wasm");
  const packaged = join(root, "pkg", "lifelab_bg.wasm");
  if (existsSync(packaged) && statSync(packaged).mtimeMs > statSync(built).mtimeMs) return;
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", "pkg", built]);
  // These passes make the file smaller, but its gzipped form larger.
  const skipped = ["inlining-optimizing", "reorder-functions", "merge-similar-functions"].map(
    (pass) => `--skip-pass=${pass}`,
  );
  runTool("binaryen", "wasm-opt", ["-Oz", ...skipped, "--strip-debug", "--strip-producers", packaged, "-o", packaged]);
}
