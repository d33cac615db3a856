// The workers that run a search.
import { type Report, type Searcher, Universe } from "../../../pkg/lifelab.js";
import { compile, startHere } from "../../board/module.ts";
import type { Soups } from "../../lib/search/tally.js";
import { filesFor } from "../storage/rules.ts";
import type { Setting, Task } from "./searcher.ts";

/** It refuses a rule that soups cannot run under. */
export async function soupOf(seed: string, { rule, symmetry }: Pick<Soups, "rule" | "symmetry">) {
  const [files] = await Promise.all([filesFor(rule), startHere()]);
  return Universe.soup(seed, { rule, symmetry, rules: (name) => new Map(files).get(name) });
}

export async function settingFor(which: Soups): Promise<Setting> {
  return { ...which, module: await compile(), files: await filesFor(which.rule) };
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
    run: (from: number, count: number) => ask<Report>({ from, count }),
    sight: (seed: string, apgcode: string) => ask<ReturnType<Searcher["sight"]>>({ seed, apgcode }),
    end: () => worker.terminate(),
  };
}
