// Builds the crate three times, each with its JavaScript glue and types: the library into pkg/, and with the
// features `page` and `reader` into folders of those names.
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { root, run, runTool, say } from "./run.mjs";
import { setUpPackages, setUpRust, TARGET } from "./setup.mjs";

const OPTIMISE = [
  "-O3",
  "--low-memory-unused",
  "--zero-filled-memory",
  // Like functions then lie together, which gzip rewards with 9 kB.
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  // Without a limit this undoes `#[inline(never)]`, and the gzipped file grows.
  "--one-caller-inline-max-function-size=40",
];

// Less inlining and unrolling of cold code takes 46 kB off.
const SMALLER = ["-inline-threshold=40", "-inlinehint-threshold=200", "-unroll-runtime=false"];
// Another 68 kB, with the engines as fast: as for size, and with fewer copies of loops and branches, but with the
// kernel's short loops still unrolled. opt-level "s" would not vectorise.
const SMALLEST = [
  "-force-attribute=optsize",
  "-inline-threshold=10",
  "-inlinehint-threshold=90",
  "-enable-nontrivial-unswitch=false",
  "-unswitch-threshold=0",
  "-jump-threading-threshold=1",
  "-disable-lsr",
  "-enable-pre=false",
  "-enable-load-pre=false",
  "-unroll-peel-max-count=0",
  "-unroll-runtime=false",
  "-unroll-threshold=300",
  "-unroll-max-percent-threshold-boost=400",
];

const BUILDS = [
  { name: "lifelab", folder: "pkg", profile: "web", features: "", llvm: [] },
  { name: "page", folder: "pkg/page", profile: "page", features: "page", llvm: SMALLEST },
  { name: "reader", folder: "pkg/reader", profile: "reader", features: "reader", llvm: SMALLER },
];

/** @param {string[]} [only] The names of some builds. */
export function buildWasm(only) {
  setUpPackages();
  setUpRust();
  say("building the WebAssembly");
  run("cargo", ["fetch", "--locked", "--quiet", "--target", TARGET]);
  // Panic messages name source files, and should not carry the builder's home folder.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const sources = existsSync(crates) ? readdirSync(crates).map((registry) => join(crates, registry)) : [];
  const remaps = sources.map((folder) => `--remap-path-prefix=${folder}=`);
  for (const { name, folder, profile, features, llvm } of BUILDS) {
    if (only && !only.includes(name)) continue;
    const flags = JSON.stringify([...remaps, ...llvm.map((flag) => `-Cllvm-args=${flag}`)]);
    const build = [
      "build",
      "--profile",
      profile,
      "--features",
      features,
      "--locked",
      "--quiet",
      "--lib",
      "--target",
      TARGET,
    ];
    run("cargo", [...build, "--config", `target.${TARGET}.rustflags=${flags}`]);
    const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, "lifelab.wasm");
    const [wasm, finished] = [join(root, folder, `${name}_bg.wasm`), join(root, folder, ".optimised")];
    if (existsSync(finished) && statSync(finished).mtimeMs > statSync(built).mtimeMs) continue;
    run("wasm-bindgen", [
      "--target",
      "web",
      "--omit-default-module-path",
      "--out-dir",
      folder,
      "--out-name",
      name,
      built,
    ]);
    runTool("binaryen", "wasm-opt", [wasm, ...OPTIMISE, "-o", wasm]);
    writeFileSync(finished, "");
  }
}
