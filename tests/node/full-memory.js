// Run by api.test.js, with little memory. It fills that in several ways, and prints what it saw.
import init, { Universe } from "../../www/lib/index.js";

await init();

function codeOf(work) {
  try {
    work();
  } catch (error) {
    return error.code ?? `${error}`;
  }
}

const kept = [];
const keep = (make) => kept[kept.push(make()) - 1];
const fill = (make) => () => {
  for (;;) keep(make);
};
const soup = () => {
  const universe = keep(() => Universe.infinite());
  universe.randomize(0, 0, 1000, 1000, 0.5, 1);
  return universe;
};
const ways = {
  small: fill(() => {
    const glider = Universe.parse("bo$2bo$3o!");
    glider.advance(100);
    return glider;
  }),
  tori: fill(() => new Universe(2000, 2000)),
  clones: () => {
    const original = soup();
    fill(() => original.clone())();
  },
  growth: () => keep(() => Universe.parse("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!")).advance(1e6),
  random: () => keep(() => Universe.infinite()).randomize(0, 0, 20_000, 20_000, 0.5),
  text: () => Universe.parse(`x = 0, y = 0\n${"o16$".repeat(1e6)}!`),
  cells: () => soup().cells(0, 0, 15_000, 15_000),
};
const seen = {};
for (const [name, way] of Object.entries(ways)) {
  seen[name] = { code: codeOf(way), count: kept.length };
  for (const universe of kept.splice(0)) universe.free();
}
const acorn = Universe.parse("bo$3bo$2o2b3o!");
acorn.advance(6000);
console.log(JSON.stringify({ seen, population: Number(acorn.population) }));
