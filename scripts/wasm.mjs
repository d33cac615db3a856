// Builds the crate into pkg/: the WebAssembly, its JavaScript glue and their types.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { root, run, runTool, say } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

const OPTIMISE = [
  "-O3",
  "--low-memory-unused",
  "--zero-filled-memory",
  "--strip-debug",
  "--strip-producers",
  // Without a limit this undoes `#[inline(never)]`, and the gzipped file grows.
  "--one-caller-inline-max-function-size=40",
];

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
  const [library, page] = [join(root, "pkg", "lifelab_bg.wasm"), join(root, "pkg", "page.wasm")];
  if (existsSync(page) && statSync(page).mtimeMs > statSync(built).mtimeMs) return;
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", "pkg", built]);
  runTool("binaryen", "wasm-opt", [library, ...OPTIMISE, "-o", library]);
  // The page works through the editor, so its copy leaves out the library's own exports.
  runTool("binaryen", "wasm-opt", [
    library,
    "--remove-exports=*niverse*",
    "--remove-unused-module-elements",
    "-o",
    page,
  ]);
}
