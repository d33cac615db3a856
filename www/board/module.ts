// Fetches and compiles the WebAssembly, once for all boards and workers.
import init from "../../pkg/lifelab.js";
import url from "../../pkg/lifelab_bg.wasm?url";

/** The smallest module with a SIMD type in it: one function type that takes a 128-bit vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

async function download() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Life Lab needs WebAssembly SIMD, which this browser lacks. Chrome or Edge 108, Firefox 121, Safari 16.4 and all later ones have it.",
    );
  }
  const bytes = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (!bytes) throw new Error("Life Lab could not be downloaded. Check the connection, and reload the page.");
  // Not streamed, because that fails on hosts that do not know the file's type.
  return WebAssembly.compile(bytes);
}

let compiled: Promise<WebAssembly.Module> | undefined;
let started: Promise<unknown> | undefined;

/** The module, for a worker to start. */
export function compile() {
  compiled ??= download();
  return compiled;
}

/** Starts the module in this thread, after which its exports can be called here. */
export function startHere() {
  started ??= compile().then((module) => init({ module_or_path: module }));
  return started;
}
