// The package's main entry, in Node.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import * as lifelab from "lifelab";

const { default: init, Universe } = lifelab;

before(() => Promise.all([init(), init()]));

test("only the promised names are exported", () => {
  assert.deepEqual(Object.keys(lifelab), ["Universe", "default"]);
  const members = Object.getOwnPropertyNames(Universe.prototype).filter((name) => !name.startsWith("_"));
  const promised =
    "advance bounds cells constructor free generation get identify population randomize rule serialize set states tick toggle";
  assert.equal(members.sort().join(" "), promised);
});

test("a torus ticks, and takes numbers or bigints", () => {
  const torus = new Universe(5, 4n);
  for (const x of [-1, 0n, 6]) torus.toggle(x, 0);
  torus.tick();
  assert.deepEqual([torus.rule, torus.generation, torus.population], ["B3/S23:T5,4", 1n, 3n]);
  assert.deepEqual(torus.bounds, { x: 0n, y: -1n, width: 1n, height: 3n });
  assert.deepEqual(torus.cells(-1, -1, 2, 2), Uint8Array.of(0, 1, 0, 1));
  torus.rule = "HighLife";
  assert.equal(torus.rule, "B36/S23");
  torus.free();
});

test("the plane is exact past 2^53", () => {
  const glider = Universe.parse(new TextEncoder().encode("bo$2bo$3o!"));
  glider.advance(2n ** 62n + 4n);
  assert.deepEqual([glider.bounds.x, glider.get(2n ** 60n + 2n, 2n ** 60n + 1n)], [2n ** 60n + 1n, 1]);
  assert.deepEqual(glider.identify(), { kind: "spaceship", period: 4, dx: 1, dy: 1, name: "Glider" });
  assert.deepEqual(Universe.parse("2o!").identify(), { kind: "dies", period: 0, dx: 0, dy: 0, after: 1 });
  assert.equal(Universe.infinite().bounds, undefined);
});

test("a soup repeats for a seed, and differs without one", () => {
  const soup = (seed) => {
    const universe = Universe.infinite("B2/S");
    universe.randomize(0, 0, 30, 30, 0.5, seed);
    return universe.serialize("rle");
  };
  assert.equal(soup(7), soup(7n));
  assert.notEqual(soup(), soup());
});

test("bad arguments are refused with a code, and change nothing", () => {
  const torus = new Universe(8, 8);
  for (const [code, attempt] of [
    ["argument", () => new Universe(0, 5)],
    ["argument", () => new Universe("8", 8)],
    ["argument", () => new Universe(8, 8, 23)],
    ["limit", () => new Universe(2 ** 32 + 8, 8)],
    ["argument", () => torus.set(0.5, 0, 1)],
    ["argument", () => torus.set(0, Number.NaN, 1)],
    ["argument", () => torus.set(0, 0, 2)],
    ["argument", () => torus.set(0, 0, 257)],
    ["argument", () => torus.advance(-1)],
    ["argument", () => torus.advance(2 ** 60)],
    ["argument", () => torus.advance()],
    ["limit", () => torus.advance(2n ** 200n)],
    ["limit", () => torus.cells(0, 0, 1e9, 1e9)],
    ["argument", () => torus.randomize(0, 0, 2, 2, "half")],
    ["argument", () => torus.serialize("gif")],
    ["rule", () => Object.assign(torus, { rule: "B9" })],
    ["argument", () => Universe.parse(null)],
    ["format", () => Universe.parse("hello")],
  ]) {
    assert.throws(attempt, (error) => error instanceof Error && error.code === code, `${attempt}`);
  }
  assert.deepEqual([torus.rule, torus.generation, torus.population], ["B3/S23:T8,8", 0n, 0n]);
});

test("options keep marks and supply rule files", () => {
  const marked = "x = 3, y = 1, rule = LifeHistory\nABC!";
  assert.deepEqual(
    [marked, marked].map(Universe.parse).map(({ rule }) => rule),
    ["B3/S23", "B3/S23"],
  );
  assert.equal(Universe.parse(marked, { marks: true }).states, 7);
  const table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
  const universe = Universe.infinite("Fade", { rules: (name) => (name === "Fade" ? table : undefined) });
  universe.set(0, 0, 1);
  universe.tick();
  assert.equal(Universe.parse(universe.serialize("rle")).get(0, 0), 2);
  assert.throws(() => Universe.infinite("Fade"), /Fade\.rule/);
});
