// The benchmark's row for Surprise me. Its measure is written here again, so that the search is not its own judge.
import { surprise, Universe } from "../pkg/lifelab.js";
import { cpuSeconds } from "./search.mjs";

const SURPRISES = 100;
/** The board of a wide window. */
const [WIDTH, HEIGHT] = [160, 120];
const [GENERATION, LAG, BLOCK, LEAST_CELLS] = [500, 60, 4, 3];
/** Less is frozen, and more is noise. */
const [LEAST_ACTIVITY, MOST_ACTIVITY] = [0.03, 0.7];

/** The share of blocks in which a few cells differ from a while before. @param {import("../pkg/lifelab.js").World} world */
function activity({ rule, percent = 35 }) {
  const board = new Universe(WIDTH, HEIGHT, rule);
  board.randomize(0, 0, WIDTH, HEIGHT, percent / 100);
  const [before = [], after = []] = [GENERATION - LAG, LAG].map((generations) => {
    board.advance(generations);
    return [...board.cells(0, 0, WIDTH, HEIGHT)];
  });
  board.free();
  const blockOf = (/** @type {number} */ at) => `${Math.floor((at % WIDTH) / BLOCK)} ${Math.floor(at / WIDTH / BLOCK)}`;
  const blocks = new Map();
  for (const [at, state] of before.entries())
    if (state !== after[at]) blocks.set(blockOf(at), (blocks.get(blockOf(at)) ?? 0) + 1);
  return ([...blocks.values()].filter((cells) => cells >= LEAST_CELLS).length * BLOCK ** 2) / (WIDTH * HEIGHT);
}

function surprises() {
  /** @type {number[]} */
  const activities = [];
  const times = Array.from({ length: SURPRISES }, () => {
    let world = { rule: "" };
    const seconds = cpuSeconds(() => {
      world = surprise();
    });
    activities.push(activity(world));
    return Math.round(1000 * seconds);
  }).sort((a, b) => a - b);
  const frozen = activities.filter((share) => share < LEAST_ACTIVITY).length;
  const noisy = activities.filter((share) => share > MOST_ACTIVITY).length;
  const good = `${SURPRISES - frozen - noisy} of ${SURPRISES} are good, ${frozen} frozen and ${noisy} noise`;
  return `${good}; ${times[SURPRISES / 2]} ms of CPU time as the median, and ${times.at(-1)} at most`;
}

export const EXPLORING = { "explorer, surprises": surprises };
