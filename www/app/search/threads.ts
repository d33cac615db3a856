// The workers that run a search.
import { Searcher, Universe } from "../../../pkg/lifelab.js";
import { startHere } from "../../board/module.ts";
import { Thread } from "../../board/thread.ts";
import { filesFor } from "../storage/rules.ts";
import type { Searching, Setting, Soups } from "./searcher.ts";

async function optionsFor({ rule, symmetry }: Soups) {
  const [files] = await Promise.all([filesFor(rule), startHere()]);
  return { rule, symmetry, rules: (name: string) => new Map(files).get(name) };
}

export async function soupOf(seed: string, which: Soups) {
  return Universe.soup(seed, await optionsFor(which));
}

/** It refuses a rule that soups cannot run under. */
async function withSearcher<T>(which: Soups, use: (searcher: Searcher) => T) {
  const searcher = new Searcher(await optionsFor(which));
  try {
    return use(searcher);
  } finally {
    searcher.free();
  }
}

/** A search with no soups yet. */
export const emptySearch = (which: Soups) => withSearcher(which, (searcher) => searcher.run(which.root, 0, 0));

export const isHexagonal = (which: Soups) => withSearcher(which, (searcher) => searcher.isHexagonal);

export async function settingFor({ root, rule, symmetry }: Soups): Promise<Setting> {
  return { root, rule, symmetry, files: await filesFor(rule) };
}

export function startThread(setting: Setting, signal?: AbortSignal) {
  const worker = new Worker(new URL("./searcher.ts", import.meta.url), { type: "module" });
  const thread = new Thread<Searching>(worker, "The search stopped", signal);
  return {
    run: (from: number, count: number) => thread.ask("run", setting, from, count),
    sight: (seed: string, apgcode: string) => thread.ask("sight", setting, seed, apgcode),
    end: thread.end,
  };
}
