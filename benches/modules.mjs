// The WebAssembly, started in Node, and what the benchmarks share.
import { readFileSync } from "node:fs";
import { Exporter, initSync, readPatterns, Workbench } from "../pkg/lifelab.js";

export const { memory } = initSync({ module: readFileSync(new URL("../pkg/lifelab_bg.wasm", import.meta.url)) });

/** @param {() => unknown} work */
export function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** The first pattern, in the stored form. @param {string | Uint8Array} content */
export function read(content) {
  const { patterns, refusals } = readPatterns(content, "", () => {});
  if (!patterns[0]) throw new Error(refusals[0]?.message);
  return patterns[0].board;
}

/** The page's editor on a 1920x1080 screen, with a stored board open. @param {Uint8Array} stored */
export function workbenchWith(stored) {
  const workbench = new Workbench();
  workbench.execute({ resize: { screen: { width: 1920, height: 1080, ratio: 1 } } });
  workbench.execute({ open: { source: { stored }, ownership: "opened", rule: undefined } });
  return workbench;
}

/** Export, for an editor's view. @param {Workbench} workbench @param {number} frames */
export function exporter(workbench, frames) {
  const snapshot = /** @type {import("../pkg/lifelab.js").Snapshot} */ (workbench.answer("snapshot").value);
  const shot = { width: undefined, height: undefined, isClear: false, hasGrid: true, frames, fps: 20, step: 1 };
  const letter = () => new ImageData(1, 1);
  return new Exporter(
    snapshot,
    { area: "view", look: workbench.status().look, hasLabels: false, shot },
    letter,
    () => {},
  );
}
