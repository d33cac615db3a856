// Builds the crate into pkg/: one WebAssembly module, with its JavaScript glue and types.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { output, root, run, runTool, say } from "./run.mjs";
import { cacheFolder, setUpPackages, setUpRust, TARGET } from "./setup.mjs";

/** With the compiler's version and all of src/, these decide what is built. */
const SETTINGS = [
  "Cargo.toml",
  "Cargo.lock",
  ".cargo/config.toml",
  "scripts/wasm.mjs",
  "node_modules/binaryen/package.json",
];

function hashOfSources() {
  const sources = readdirSync(join(root, "src"), { recursive: true }).map((path) => `src/${path}`);
  const hash = createHash("sha256").update(`${output("rustc", ["--version"])}`);
  for (const path of [...SETTINGS, ...sources.sort()])
    if (statSync(join(root, path)).isFile()) hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest("hex");
}

/** Panic messages name source files, and should not carry the builder's home folder. */
function pathRemappings() {
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(crates) ? readdirSync(crates) : [];
  return registries.map((registry) => `--remap-path-prefix=${join(crates, registry)}=`);
}

/** @param {string} folder */
function compileInto(folder) {
  say("building the WebAssembly");
  run("cargo", ["fetch", "--locked", "--quiet", "--target", TARGET]);
  const flags = `target.${TARGET}.rustflags=${JSON.stringify(pathRemappings())}`;
  run("cargo", ["build", "--profile", "web", "--locked", "--quiet", "--lib", "--target", TARGET, "--config", flags]);
  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "web", "lifelab.wasm");
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", folder, built]);
  const wasm = join(folder, "lifelab_bg.wasm");
  runTool("binaryen", "wasm-opt", [wasm, "-O3", "--low-memory-unused", "--strip-debug", "-o", wasm]);
}

/** The latest build is kept beside the tools, so that the same sources are built once, in whichever clone. */
export function buildWasm() {
  setUpPackages();
  setUpRust();
  const [pkg, latest, hash] = [join(root, "pkg"), join(cacheFolder(), "latest-build"), hashOfSources()];
  const isCurrent = (/** @type {string} */ folder) => existsSync(join(folder, `.${hash}`));
  if (isCurrent(pkg)) return;
  rmSync(pkg, { recursive: true, force: true });
  if (isCurrent(latest)) return cpSync(latest, pkg, { recursive: true });
  compileInto(pkg);
  rmSync(latest, { recursive: true, force: true });
  cpSync(pkg, latest, { recursive: true });
  // Last, so that a build which was cut short is never taken for a whole one.
  for (const folder of [pkg, latest]) writeFileSync(join(folder, `.${hash}`), "");
}
