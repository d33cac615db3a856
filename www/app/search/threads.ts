// The library's WebAssembly, which only the search needs, and the workers that run it.
import init, { type Report, type Searcher, Universe } from "../../../pkg/lifelab.js";
import libraryUrl from "../../../pkg/lifelab_bg.wasm?url";
import { download } from "../../board/module.ts";
import type { Soups } from "../../lib/search/tally.js";
import { filesFor } from "../keeping/rules.ts";
import type { Setting, Task } from "./searcher.ts";

let library: Promise<WebAssembly.Module> | undefined;

/** After this, `Universe` works. After a failure, the next call tries again. */
export function loadLibrary() {
  library ??= download(libraryUrl, "The search could not be downloaded. Check the connection, and try again.").then(
    async (module) => {
      await init({ module_or_path: module });
      return module;
    },
  );
  library.catch(() => (library = undefined));
  return library;
}

/** It refuses a rule that soups cannot run under. */
export async function soupOf(seed: string, { rule, symmetry }: Pick<Soups, "rule" | "symmetry">) {
  const [files] = await Promise.all([filesFor(rule), loadLibrary()]);
  return Universe.soup(seed, { rule, symmetry, rules: (name) => new Map(files).get(name) });
}

export async function settingFor(which: Soups): Promise<Setting> {
  return { ...which, module: await loadLibrary(), files: await filesFor(which.rule) };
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
