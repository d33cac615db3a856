// Finds or installs the tools. They go in the user's cache folder, so that a second clone reuses them.
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, fail, findOnPath, output, putFirstOnPath, root, run, say, windows } from "./run.mjs";

export const TARGET = "wasm32-unknown-unknown";
const PRIVATE_RUST = "1.96.0";

export function cacheFolder() {
  const { LIFELAB_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = process.platform === "darwin" ? join(homedir(), "Library", "Caches") : join(homedir(), ".cache");
  return LIFELAB_CACHE ?? join(XDG_CACHE_HOME ?? LOCALAPPDATA ?? usual, "lifelab");
}

export function setUpPackages() {
  const installed = join(root, "node_modules", ".package-lock.json");
  const lock = join(root, "package-lock.json");
  // A second's grace, because npm writes the lock file just after its own record.
  if (existsSync(installed) && (!existsSync(lock) || statSync(installed).mtimeMs + 1000 > statSync(lock).mtimeMs))
    return;
  say("installing the npm packages");
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"], { shell: windows });
}

function hasTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function setUpTarget() {
  if (hasTarget()) return;
  const prefix = join(cacheFolder(), `rust-${PRIVATE_RUST}`);
  const programs = windows ? join(prefix, "Library", "bin") : join(prefix, "bin");
  putFirstOnPath(programs);
  if (hasTarget()) return;
  if (findOnPath("micromamba")) {
    say(`installing Rust ${PRIVATE_RUST} with the WebAssembly target in ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const packages = [`rust=${PRIVATE_RUST}`, `rust-std-${TARGET}=${PRIVATE_RUST}`];
    if (attempt("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]) && hasTarget())
      return;
  }
  if (findOnPath("rustup")) {
    say("adding Rust's WebAssembly target");
    if (attempt("rustup", ["target", "add", TARGET], { timeout: 180_000 }) && hasTarget()) return;
  }
  fail(
    `Rust with its WebAssembly target is needed. Install Rust from https://rustup.rs, then run: rustup target add ${TARGET}`,
  );
}

function setUpBindgen() {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))?.[1];
  const prefix = join(cacheFolder(), `wasm-bindgen-${version}`);
  putFirstOnPath(join(prefix, "bin"));
  if (output("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`) return;
  say(`building wasm-bindgen ${version} in ${prefix}; this takes a few minutes, once`);
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    `${version}`,
    "--locked",
    "--debug",
    "--quiet",
    "--root",
    prefix,
  ]);
}

/** Puts a Rust that builds for WebAssembly, and wasm-bindgen, on this process's PATH. */
export function setUpRust() {
  // These would replace the flags in .cargo/config.toml, and with them SIMD.
  delete process.env.RUSTFLAGS;
  delete process.env.CARGO_ENCODED_RUSTFLAGS;
  setUpTarget();
  setUpBindgen();
}
