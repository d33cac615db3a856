// The workers that run a search.
import { type SavedSearch, Searcher, type Sighting, Universe } from "../../../pkg/lifelab.js";
import { compile, startHere } from "../../board/module.ts";
import { filesFor } from "../storage/rules.ts";
import type { Setting, Soups, Task } from "./searcher.ts";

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
  return { root, rule, symmetry, module: await compile(), files: await filesFor(rule) };
}

export function startThread(setting: Setting) {
  const worker = new Worker(new URL("./searcher.ts", import.meta.url), { type: "module" });
  worker.postMessage(setting);
  const ask = <T>(task: Task) =>
    new Promise<T>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`The search stopped: ${event.message ?? "its worker did not start."}`));
      };
      worker.postMessage(task);
    });
  return {
    run: (from: number, count: number) => ask<SavedSearch>({ from, count }),
    sight: (seed: string, apgcode: string) => ask<Sighting | undefined>({ seed, apgcode }),
    end: () => worker.terminate(),
  };
}
