// One thread of the search.
import { initSync, type SavedSearch, Searcher } from "../../../pkg/lifelab.js";
import type { RuleFiles } from "../../board/protocol.ts";

export type Soups = Pick<SavedSearch, "root" | "rule" | "symmetry">;

export interface Setting extends Soups {
  module: WebAssembly.Module;
  files: RuleFiles;
}

export type Task = { from: number; count: number } | { seed: string; apgcode: string };

let work: ((task: Task) => unknown) | undefined;

function prepare({ module, files, root, rule, symmetry }: Setting) {
  initSync({ module });
  const searcher = new Searcher({ rule, symmetry, rules: (name) => new Map(files).get(name) });
  return (task: Task) =>
    "seed" in task ? searcher.sight(task.seed, task.apgcode) : searcher.run(root, task.from, task.count);
}

addEventListener("message", ({ data }) => {
  if (work) postMessage(work(data));
  else work = prepare(data);
});
