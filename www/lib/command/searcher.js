// One thread of `lifelab search`.
import { parentPort, workerData } from "node:worker_threads";
import { initSync, Searcher } from "../../../pkg/lifelab.js";
import { rulesIn } from "./files.js";

const { module, root, rule, symmetry, folder } = workerData;
initSync({ module });
const searcher = new Searcher({ rule, symmetry, rules: rulesIn(folder) });
parentPort?.on("message", ({ from, count }) => parentPort?.postMessage(searcher.run(root, from, count)));
