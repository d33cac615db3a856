// Builds the crate into pkg/: the WebAssembly, its JavaScript glue and their types.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run, runTool, say } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

export function buildWasm() {
  setUpPackages();
  setUpRust();
  say("building the WebAssembly");
  // RUSTFLAGS would replace the SIMD flag in .cargo/config.toml.
  const { RUSTFLAGS } = process.env;
  const env = RUSTFLAGS === undefined ? process.env : { ...process.env, RUSTFLAGS: `${RUSTFLAGS} -C target-feature=+simd128` };
  run("cargo", ["build", "--release", "--locked", "--quiet", "--lib", "--target", TARGET], { env });
  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "release", "lifelab.wasm");
  const packaged = join(root, "pkg", "lifelab_bg.wasm");
  if (existsSync(packaged) && statSync(packaged).mtimeMs > statSync(built).mtimeMs) return;
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", "pkg", built]);
  runTool("binaryen", "wasm-opt", ["-Os", "--strip-debug", "--strip-producers", packaged, "-o", packaged]);
}
