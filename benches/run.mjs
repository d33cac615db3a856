// `npm run bench -- [--engines] [WORD]`: times `advance`, the soup search and the analysis in the WebAssembly that users run.
// WORD picks workloads by name; --engines also times each engine of the plane alone.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { forceEngine, initSync, Universe } from "../pkg/lifelab.js";
import { ANSWERS } from "./answers.mjs";
import { bestOf } from "./best.mjs";
import { CIRCUITS } from "./circuits.mjs";
import { EXPLORING } from "./explorer.mjs";
import { hasGolly, timeGolly } from "./golly.mjs";
import { SEARCHES } from "./search.mjs";
import { SOLVING } from "./solver.mjs";
import { rules, WORKLOADS } from "./workloads.mjs";

/** An engine that is this much slower than the automatic choice is not waited for. */
const PATIENCE = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { engines: { type: "boolean" }, child: { type: "string" } },
});
const { memory } = initSync({ module: readFileSync(new URL("../pkg/lifelab_bg.wasm", import.meta.url)) });

/** Loading is excluded. @param {import("./workloads.mjs").Workload} workload @param {string} engine */
function time({ pattern, generations }, engine) {
  const content = pattern();
  return bestOf(() => {
    const universe = Universe.parse(content, { marks: true, rules });
    if (engine !== "automatic") forceEngine(universe, engine === "hashlife");
    const started = performance.now();
    universe.advance(generations);
    const [population, seconds] = [`${universe.population}`, (performance.now() - started) / 1000];
    universe.free();
    return { seconds, population, megabytes: memory.buffer.byteLength / 2 ** 20 };
  });
}

/**
 * In a process of its own, so that the peak memory is this workload's.
 * @param {string} name @param {string} engine @param {number} [timeout] @returns {ReturnType<typeof time> | undefined}
 */
function timeApart(name, engine, timeout) {
  const child = spawnSync(process.execPath, [fileURLToPath(import.meta.url), "--child", engine, name], {
    encoding: "utf8",
    timeout,
  });
  return child.status === 0 ? JSON.parse(child.stdout) : undefined;
}

/** @param {import("./workloads.mjs").Workload} workload */
function report(workload) {
  const { name, generations, cells } = workload;
  const ours = timeApart(name, "automatic");
  if (!ours) throw new Error(`${name} failed`);
  const parts = [`${name}, ${generations} generations: ${ours.seconds.toFixed(3)} s, ${ours.megabytes.toFixed(0)} MB`];
  if (cells)
    parts.push(`${((cells * Number(generations)) / ours.seconds / 1e9).toFixed(1)} billion cell updates a second`);
  if (values.engines && !cells) {
    const timeout = Math.ceil(3000 + ours.seconds * PATIENCE * 1000);
    parts.push(
      ["tiles", "hashlife"]
        .map((engine) => `${engine} alone ${timeApart(name, engine, timeout)?.seconds.toFixed(3) ?? "far slower"}`)
        .join(", "),
    );
  }
  if (hasGolly) {
    const golly = timeGolly(workload);
    if (`${golly.population}` !== ours.population)
      throw new Error(`${name}: ${ours.population} cells, but Golly has ${golly.population}`);
    parts.push(
      `Golly ${golly.algorithm} ${golly.seconds.toFixed(3)} s, ${golly.megabytes.toFixed(0)} MB; ${(golly.seconds / ours.seconds).toFixed(1)} times its speed`,
    );
  }
  console.log(parts.join("; "));
}

for (const workload of WORKLOADS) {
  if (values.child === undefined && workload.name.includes(positionals[0] ?? "")) report(workload);
  else if (values.child && workload.name === positionals[0]) console.log(JSON.stringify(time(workload, values.child)));
}
/** @type {typeof SEARCHES} */
const rates = { ...SEARCHES, ...ANSWERS, ...CIRCUITS, ...SOLVING, ...EXPLORING };
for (const [name, measure] of Object.entries(rates)) {
  if (values.child === undefined && name.includes(positionals[0] ?? "")) console.log(`${name}: ${measure(memory)}`);
}
