// The benchmark's rows for the solver, on one thread.
import { solve, Universe } from "../pkg/lifelab.js";
import { cpuSeconds } from "./search.mjs";

const SECONDS = 60;

const WORD = [
  "o...o..ooo..oooo..ooo..ooo.",
  "oo.oo.o...o.o...o..o..o...o",
  "o.o.o.o...o.o...o..o..o...o",
  "o.o.o.ooooo.oooo...o..ooooo",
  "o...o.o...o.o.o....o..o...o",
  "o...o.o...o.o..o...o..o...o",
  "o...o.o...o.o...o.ooo.o...o",
];

/** A soup's next generation, which has a parent for that reason. @param {number} side */
function child(side) {
  const soup = Universe.infinite();
  soup.randomize(1, 1, side, side, 0.4, 1);
  soup.tick();
  const rowOf = (/** @type {number} */ y) => [...soup.cells(0, y, side + 2, 1)].map((state) => ".o"[state]).join("");
  return Array.from({ length: side + 2 }, (_, y) => rowOf(y));
}

/** @type {Record<string, () => import("../pkg/lifelab.js").Problem>} */
const PROBLEMS = {
  "a five-letter word, 2 generations back": () => ({ kind: "predecessor", rows: WORD, generations: 2, margin: 4 }),
  "a five-letter word, 3 generations back": () => ({ kind: "predecessor", rows: WORD, generations: 3, margin: 6 }),
  "the same, in boxes that grow as in the page": () => ({
    kind: "predecessor",
    rows: WORD,
    generations: 3,
    margin: 6,
    grow: true,
  }),
  "the parent of a 32×32 soup": () => ({ kind: "predecessor", rows: child(30), margin: 1 }),
  "a c/3 ship, in boxes that grow": () => ({ kind: "periodic", period: 3, dy: -1, grow: true }),
  "no c/3 ship in 9×8": () => ({ kind: "periodic", period: 3, dy: -1, width: 9, height: 8 }),
  "a symmetric period 5, in boxes that grow": () => ({ kind: "periodic", period: 5, symmetry: "D4+", grow: true }),
};

/** @param {() => import("../pkg/lifelab.js").Problem} pose */
const timed = (pose) => () => {
  let [problem, outcome] = [pose(), ""];
  const seconds = cpuSeconds(() => {
    outcome = solve(problem, { seconds: SECONDS }).outcome;
  });
  return `${outcome} in ${seconds.toFixed(2)} s of CPU time`;
};

export const SOLVING = Object.fromEntries(
  Object.entries(PROBLEMS).map(([name, pose]) => [`solver, ${name}`, timed(pose)]),
);
