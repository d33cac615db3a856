// Times Golly's command-line runner.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "../scripts/run.mjs";
import { bestOf } from "./best.mjs";
import { GOLLY_RULES } from "./workloads.mjs";

export const hasGolly = findOnPath("bgolly") !== undefined;

/** GNU time reports peak memory. */
const TIMER = process.platform === "linux" && existsSync("/usr/bin/time") ? ["/usr/bin/time", "-f", "%M"] : [];

/** @param {string} file @param {string} algorithm @param {bigint} generations */
function run(file, algorithm, generations) {
  const [program = "", ...args] = [
    ...TIMER,
    "bgolly",
    "-a",
    algorithm,
    "-s",
    GOLLY_RULES,
    "-M",
    "2000",
    "-m",
    `${generations}`,
    "-i",
    `${generations || 1}`,
    file,
  ];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  const seconds = (performance.now() - started) / 1000;
  const population = BigInt([...stdout.matchAll(/^[\d,]+: ([\d,]+)$/gm)].at(-1)?.[1]?.replaceAll(",", "") ?? -1);
  return { seconds, population, megabytes: Number(/(\d+)\s*$/.exec(stderr)?.[1]) / 1024 };
}

/**
 * Golly's best time with its best algorithm, loading excluded. A torus is timed as the same soup on
 * the plane, because Golly's tori are several times slower and would flatter us.
 * @param {import("./workloads.mjs").Workload} workload
 */
export function timeGolly({ pattern, algorithms, generations, cells }) {
  const folder = mkdtempSync(join(tmpdir(), "lifelab-bench-"));
  const [content, first = ""] = [pattern(), algorithms[0]];
  const file = join(folder, content[0] === 0x1f ? "pattern.gz" : "pattern");
  writeFileSync(file, content);
  const onTorus = cells ? run(file, first, generations) : undefined;
  if (cells) writeFileSync(file, `${content}`.replace(/:T\d+,\d+/, ""));
  const results = algorithms.map((algorithm) => {
    const result = bestOf(() => run(file, algorithm, generations));
    return {
      ...result,
      algorithm,
      seconds: result.seconds - bestOf(() => run(file, algorithm, 0n)).seconds,
      population: (onTorus ?? result).population,
    };
  });
  rmSync(folder, { recursive: true });
  return results.reduce((a, b) => (a.seconds < b.seconds ? a : b));
}
