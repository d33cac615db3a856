// The WebAssembly, started, with all of its exports. A worker is handed the module that is compiled already.
import { readFileSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { initSync } from "../pkg/lifelab.js";

export * from "../pkg/lifelab.js";

/** @type {WebAssembly.Module} */
export const module =
  workerData?.module ?? new WebAssembly.Module(readFileSync(new URL("../pkg/lifelab_bg.wasm", import.meta.url)));
initSync({ module });
