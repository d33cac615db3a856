// The package's main entry, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import * as lifelab from "lifelab";

const { default: init, Universe, search } = lifelab;

before(() => Promise.all([init(), init()]));

test("only the promised names are exported", () => {
  assert.deepEqual(Object.keys(lifelab), ["Universe", "default", "search", "solve"]);
  const members = Object.getOwnPropertyNames(Universe.prototype).filter((name) => !name.startsWith("_"));
  const promised =
    "advance author bounds cells census clone comments constructor free generation get identify liveCells name notices paste population randomize render rule serialize set settle states tick toggle transform";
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
  const { kind, period, dx, dy, name } = glider.identify();
  assert.deepEqual([kind, period, dx, dy, name], ["spaceship", 4, 1, 1, "Glider"]);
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
    ["argument", () => torus.paste(null, 0, 0)],
    ["argument", () => torus.paste({ clone: () => ({}) }, 0, 0)],
    ["argument", () => torus.paste(Universe.parse("3o!"), 0, 0, "over")],
    ["does-not-fit", () => torus.paste(Universe.parse("9o!"), 0, 0)],
    ["argument", () => torus.transform("left")],
    ["argument", () => torus.settle(-1)],
    ["argument", () => Universe.soup(7)],
    ["argument", () => Universe.soup("a", { symmetry: "C3" })],
    ["argument", () => search()],
    ["argument", () => search({ root: "a", count: -1 })],
    ["unsupported", () => search({ root: "a", count: 1, rule: "/2/3" })],
    ["format", () => Universe.parse("hello")],
  ]) {
    assert.throws(attempt, (error) => error instanceof Error && error.code === code, `${attempt}`);
  }
  assert.deepEqual([torus.rule, torus.generation, torus.population], ["B3/S23:T8,8", 0n, 0n]);
});

test("identify gives an oscillator's figures, and what a gun emits", () => {
  const pulsar = Universe.parse("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401").identify();
  assert.deepEqual(
    [pulsar.heat.toFixed(1), pulsar.volatility.toFixed(2), pulsar.mod, pulsar.box, pulsar.maxPopulation],
    ["42.7", "0.73", 3, { width: 15, height: 15 }, 72],
  );
  const gun = Universe.parse(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
  );
  const emits = [{ apgcode: "xq4_153", name: "Glider", kind: "spaceship", period: 4, count: 1 }];
  assert.deepEqual(gun.identify().growth, { kind: "gun", period: 30, dx: 0, dy: 0, emits });
  assert.deepEqual([gun.identify().kind, gun.settle(), gun.generation], ["gun", undefined, 0n]);
});

test("a universe can be listed, cloned, turned and pasted into itself", () => {
  const line = Universe.parse("3o!");
  const copy = line.clone();
  line.paste(line, 2, 0, "xor");
  assert.deepEqual([...line.liveCells()].map(([x]) => x).sort(), [0n, 1n, 3n, 4n]);
  copy.transform("clockwise");
  assert.deepEqual(copy.bounds, { x: 1n, y: -1n, width: 1n, height: 3n });
});

test("a search counts what its soups settle into", () => {
  const soup = Universe.soup("a7", { rule: "B36/S23", symmetry: "C2_1" });
  assert.equal(soup.settle(), soup.generation);
  const { soups, objects } = search({ root: "a", from: 7, count: 1, rule: "B36/S23", symmetry: "C2_1" });
  const lines = (tallies) => tallies.map(({ apgcode, count }) => `${apgcode} ${count}`).sort();
  assert.deepEqual([soups, lines(objects), objects[0].samples], [1, lines(soup.census()), ["a7"]]);
});

test("options keep marks and supply rule files", () => {
  const marked = "x = 3, y = 1, rule = LifeHistory\nABC!";
  assert.deepEqual(
    [marked, marked].map(Universe.parse).map(({ rule }) => rule),
    ["LifeHistory", "LifeHistory"],
  );
  assert.equal(Universe.parse(marked, { marks: false }).rule, "B3/S23");
  const table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
  const universe = Universe.infinite("Fade", { rules: (name) => (name === "Fade" ? table : undefined) });
  universe.set(0, 0, 1);
  universe.tick();
  assert.equal(Universe.parse(universe.serialize("rle")).get(0, 0), 2);
  assert.throws(() => Universe.infinite("Fade"), /Fade\.rule/);
});

test("a full memory is a refusal, and the library goes on working", () => {
  const [megabytes, script] = [64, fileURLToPath(new URL("full-memory.js", import.meta.url))];
  const { seen, population } = JSON.parse(
    execFileSync(process.execPath, [`--wasm-max-mem-pages=${megabytes * 16}`, script]),
  );
  for (const [way, { code }] of Object.entries(seen)) assert.equal(code, "memory", way);
  assert.ok(seen.small.count > (megabytes * 1024) / 32, `${seen.small.count} small universes`);
  assert.equal(population, 633);
});

test("no method traps on a board that leaves it too little memory", () => {
  const script = fileURLToPath(new URL("crowded-memory.js", import.meta.url));
  const codes = JSON.parse(execFileSync(process.execPath, ["--wasm-max-mem-pages=256", script]));
  assert.ok(codes.includes("memory"));
});

test("a small file that asks for more squares than the limit is refused before they take memory", () => {
  const script = `import init, { Universe } from "${new URL("../../www/lib/index.js", import.meta.url)}";
    await init();
    for (const [head, run, tail] of [
      ["x = 0, y = 0\\n", "255ob", "!"],
      ["x = 0, y = 0\\n", "255o16$", "!"],
      ["#MCell 4.20\\n#L ", "255A.", ""],
      ["#MCell 4.20\\n", "#L 255A16$\\n", ""],
      ["!Name: rows with counts\\n", "255O.", ""],
    ])
      try { Universe.parse(head + run.repeat(300_000) + tail); } catch (error) { console.log(error.code); }`;
  const codes = execFileSync(process.execPath, ["--wasm-max-mem-pages=2048", "--input-type=module", "-e", script]);
  assert.equal(`${codes}`, "limit\n".repeat(5));
});

test("a universe that has been freed says so", () => {
  const universe = Universe.infinite();
  universe.free();
  universe.free();
  assert.throws(() => Universe.infinite().paste(universe, 0, 0), { code: "argument" });
  for (const use of [() => universe.tick(), () => universe.population, () => universe.clone()])
    assert.throws(use, { code: "freed" });
});

test("arrays go in and out", () => {
  const rows = [
    [0, 1, 0, 0],
    [0, 0, 2, 0],
    [0, 0, 0, 0],
  ];
  assert.deepEqual(JSON.parse(Universe.parse(rows, { rule: "/2/3:T4,3" }).serialize("json")), rows);
  assert.deepEqual(JSON.parse(Universe.parse([[false, true], Uint8Array.of(0, 1)]).serialize("json")), [[1], [1]]);
  for (const bad of [[1, 0], [[1, 0], [1]], [[0.5]], [["1"]], [[256]], [[-1]], [[null]]])
    assert.throws(() => Universe.parse(bad), { code: "argument" });
  assert.throws(() => Universe.parse([new Array(2 ** 31)]), { code: "limit" });
});

test("notices and errors say what happened, and where", () => {
  assert.match(Universe.parse("x = 3, y = 1\n3o").clone().notices.join(), /no closing/);
  assert.match(Universe.parse("3o$o!\n\n2o$2o!").notices.join(), /further patterns/);
  assert.throws(() => Universe.parse("x = 3, y = 1\n\no%o!"), { code: "format", line: 3 });
  const rules = () => "@RULE Bad\n@TABLE\nn_states:1\nneighborhood:Moore\nsymmetries:none\n";
  assert.throws(() => Universe.infinite("Bad", { rules }), { code: "rule", line: 3 });
});

test("a picture has the size and the frames that are asked for", () => {
  const sizeOf = (png) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at));
  const framesOf = (gif) => Buffer.from(gif).toString("latin1").split("\x21\xf9\x04").length - 1;
  for (const text of ["bo$2bo$3o!", "o99999bo!", "x = 2, y = 2, rule = B2/S34H\n2o$o!", "x = 0, y = 0\n!"])
    for (const [width, height] of [
      [1920, 1080],
      [7, 300],
      [1, 1],
    ])
      assert.deepEqual(sizeOf(Universe.parse(text).render({ format: "png", width, height })), [width, height]);
  assert.deepEqual(sizeOf(Universe.parse("10o!").render({ format: "png", width: 140 })), [140, 50]);
  const pentadecathlon = Universe.parse("xp15_4r4z4r4");
  const counts = [undefined, 4, 40].map((frames) => framesOf(pentadecathlon.render({ format: "gif", frames })));
  assert.deepEqual([...counts, pentadecathlon.generation], [15, 4, 15, 0n]);
  for (const options of [{ format: "jpg" }, { format: "png", theme: "x" }, { format: "png", width: 1.5 }, undefined])
    assert.throws(() => pentadecathlon.render(options), { code: "argument" });
  assert.throws(() => pentadecathlon.render({ format: "png", width: 1e6 }), { code: "limit" });
});

test("solve tells found, none and gave up apart, and names a wrong field", () => {
  const { outcome, pattern } = lifelab.solve({ kind: "predecessor", rows: ["ooo"], margin: 1n, maxPopulation: 3 });
  pattern.tick();
  assert.deepEqual([outcome, pattern.population, ...pattern.cells(0, 0, 3, 1)], ["found", 3n, 1, 1, 1]);
  assert.deepEqual(lifelab.solve({ kind: "periodic", width: 1, height: 9 }), { outcome: "none", isOrphan: false });
  assert.equal(
    lifelab.solve({ kind: "periodic", width: 30, height: 30, period: 19 }, { seconds: 0.05 }).outcome,
    "gave up",
  );
  assert.throws(() => lifelab.solve({ kind: "periodic", width: 4.5, height: 4 }), {
    code: "argument",
    message: /`width`/,
  });
  assert.throws(() => lifelab.solve({ kind: "periodic", width: 900, height: 900 }), { code: "limit" });
});
