// One thread of `lifelab search`.
import { parentPort, workerData } from "node:worker_threads";
import { rulesIn } from "./input.js";
import { Searcher } from "./library.js";

const { root, rule, symmetry, folder } = workerData;
const searcher = new Searcher({ rule, symmetry, rules: rulesIn(folder) });
parentPort?.on("message", ({ from, count }) => parentPort?.postMessage(searcher.run(root, from, count)));
