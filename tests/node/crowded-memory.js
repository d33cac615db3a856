// Run by api.test.js, with little memory. It tries each method on ever larger boards of several kinds, until one
// cannot be made, and prints the codes of the refusals. A trap ends it.
import init, { Universe } from "../../www/lib/index.js";

await init();

let state = 1;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const soup = (universe, side) => {
  universe.randomize(-side / 2, -side / 2, side, side, 0.4, 1);
  universe.advance(3);
};
const farApart = (count) => Array.from({ length: count }, () => `${1 + below(1e9)}b2o`).join("");
const boards = [
  [(side) => new Universe(side, side), soup],
  [(side) => new Universe(side, side, "345/2/25"), soup],
  [() => Universe.infinite(), soup],
  [() => Universe.infinite("R2,C0,M1,S5..9,B5..7,NM"), soup],
  [(side) => Universe.parse(`x = 0, y = 0\n${farApart(side * 2)}!`), (universe) => universe.set(0, 9, 1)],
];
const methods = [
  (universe) => universe.clone().free(),
  ...["rle", "mc", "cells", "life106"].map((format) => (universe) => universe.serialize(format)),
  (universe) => Universe.parse(universe.serialize("mc")).free(),
  (universe) => universe.liveCells().next(),
  (universe) => universe.identify(4),
  (universe) => universe.census(),
  (universe) => universe.transform("clockwise"),
  (universe) => universe.randomize(3, 3, 100, 100, 0.5, 1),
  (universe) => universe.paste(universe, 5, 7, "xor"),
  (universe) => universe.advance(4),
  (universe) => Object.assign(universe, { rule: "23/3/3" }),
];

const codes = new Set();
function succeeds(work) {
  try {
    work();
    return true;
  } catch (error) {
    if (!error.code) throw error;
    codes.add(error.code);
    return false;
  }
}

for (const [make, fill] of boards) {
  for (let side = 256, fits = true; fits; side += 2 * Math.round(side / 8)) {
    for (const method of methods) {
      let universe;
      fits = succeeds(() => {
        universe = make(side);
        fill(universe, side);
      });
      if (fits) succeeds(() => method(universe));
      universe?.free();
    }
  }
}
console.log(JSON.stringify([...codes]));
