// The benchmark's rows for what a pattern becomes, and for building one by pasting.
import { Universe } from "../pkg/lifelab.js";
import { cpuSeconds } from "./search.mjs";

const GLIDER = "bo$2bo$3o!";
const COLLISIONS = 5000;

/** A glider in each phase, flying down and right and then in each other direction clockwise. */
function gliders() {
  const glider = Universe.parse(GLIDER);
  return [0, 1, 2, 3].map(() => {
    const phases = [0, 1, 2, 3].map(() => {
      glider.tick();
      return glider.clone();
    });
    glider.transform("clockwise");
    return phases;
  });
}

/** Three gliders from three sides, aimed within a few cells of one place. */
function collisions() {
  const [shapes, sides] = [gliders(), [-1, 1, 1, -1, -1]];
  let state = 1;
  /** @param {number} below */
  const random = (below) => {
    state = (state * 48271) % 0x7fffffff;
    return state % below;
  };
  /** @type {Universe[]} */
  const boards = [];
  const building = cpuSeconds(() => {
    while (boards.length < COLLISIONS) {
      const [board, missing] = [Universe.infinite(), random(4)];
      for (const [direction, phases] of shapes.entries()) {
        const [x = 0, y = 0] = [sides[direction], sides[(direction + 3) % 4]].map((side = 0) => side * 10 + random(7));
        const glider = phases[random(4)];
        if (glider && direction !== missing) board.paste(glider, x, y);
      }
      boards.push(board);
    }
  });
  let generations = 0;
  const seconds = cpuSeconds(() => {
    for (const board of boards) {
      generations += Number(board.settle() ?? 0);
      board.census();
      board.free();
    }
  });
  const [rate, inAll] = [seconds, seconds + building].map((time) => (COLLISIONS / time).toFixed(0));
  const lifespan = (generations / COLLISIONS).toFixed(0);
  return `${rate} a second of CPU time, or ${inAll} with building them; they last ${lifespan} generations on average`;
}

function pastes() {
  const glider = Universe.parse(GLIDER);
  const times = [600, 6000, 60_000].map((count) => {
    const board = Universe.infinite();
    const seconds = cpuSeconds(() => {
      for (let index = 0; index < count; index++) board.paste(glider, (index % 250) * 40, Math.floor(index / 250) * 40);
    });
    board.free();
    return `${count} in ${(1000 * seconds).toFixed(0)} ms`;
  });
  return times.join(", ");
}

export const ANSWERS = {
  "answers, settle and census of three-glider collisions": collisions,
  "answers, pasting gliders": pastes,
};
