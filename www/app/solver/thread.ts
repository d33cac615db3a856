// One thread of the solver. It works a portion for each message, so that it can be ended between them.
import { initSync, type Problem, type Setup, Solver } from "../../../pkg/lifelab.js";
import { attempt, type RuleFiles } from "../../board/protocol.ts";

export interface Setting {
  module: WebAssembly.Module;
  problem: Problem;
  files: RuleFiles;
  setup: Setup;
}

/** After the setting, each message has the population of the best answer of any thread. */
export type ToThread = Setting | { best?: number };

const PORTION_MS = 50;

let solver: Solver | undefined;

function work(message: ToThread) {
  if ("module" in message) {
    const { module, problem, files, setup } = message;
    initSync({ module });
    solver = new Solver(problem, { rules: (name) => new Map(files).get(name) }, setup);
  } else if (message.best !== undefined) solver?.wantFewerThan(message.best);
  return solver?.work(PORTION_MS);
}

addEventListener("message", ({ data }) => postMessage(attempt(() => work(data))));
