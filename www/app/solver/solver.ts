// One thread of the solver. It works a portion at a time, so that it hears of the other threads' answers.
import { type Problem, type Setup, Solver } from "../../../pkg/lifelab.js";
import type { RuleFiles } from "../../board/protocol.ts";
import { serve } from "../../board/serving.ts";

const PORTION_MS = 50;

let solver: Solver;

const SOLVING = {
  pose(problem: Problem, files: RuleFiles, setup: Setup) {
    solver = new Solver(problem, { rules: (name) => new Map(files).get(name) }, setup);
  },

  /** `best` is the population of the best answer of any thread. */
  work(best?: number) {
    if (best !== undefined) solver.wantFewerThan(best);
    return solver.work(PORTION_MS);
  },
};

export type Solving = typeof SOLVING;

serve(SOLVING);
