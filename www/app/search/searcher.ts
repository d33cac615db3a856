// One thread of the search.
import { type SavedSearch, Searcher } from "../../../pkg/lifelab.js";
import type { RuleFiles } from "../../board/protocol.ts";
import { serve } from "../../board/serving.ts";

export type Soups = Pick<SavedSearch, "root" | "rule" | "symmetry">;

export interface Setting extends Soups {
  files: RuleFiles;
}

let searcher: Searcher | undefined;

/** A thread is only ever given one setting. */
function searcherFor({ rule, symmetry, files }: Setting) {
  searcher ??= new Searcher({ rule, symmetry, rules: (name) => new Map(files).get(name) });
  return searcher;
}

const SEARCHING = {
  run: (setting: Setting, from: number, count: number) => searcherFor(setting).run(setting.root, from, count),
  sight: (setting: Setting, seed: string, apgcode: string) => searcherFor(setting).sight(seed, apgcode),
};

export type Searching = typeof SEARCHING;

serve(SEARCHING);
