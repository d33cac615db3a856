// The `lifelab` command and the docs' examples, from the tarball, installed in an empty folder.
import assert from "node:assert/strict";
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import init, { search, Universe } from "lifelab";
import { root } from "../../scripts/run.mjs";

const R_PENTOMINO = "b2o$2o$bo!";
const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const COMMANDS = ["run", "convert", "soup", "circuit", "identify", "census", "render", "search", "merge", "solve"];

const cwd = mkdtempSync(join(tmpdir(), "lifelab-command-"));
const cli = join(cwd, "node_modules/lifelab/cli/main.js");
const env = { ...process.env, FORCE_COLOR: "0" };
const read = (file) => readFileSync(join(cwd, file));
const attempt = (line, input) =>
  spawnSync(process.execPath, [cli, ...line.split(" ")], { cwd, input, encoding: "utf8" });

function lifelab(line, input) {
  const { status, stdout, stderr } = attempt(line, input);
  assert.deepEqual([status, stderr], [0, ""], line);
  return stdout;
}

const json = (line, input) => JSON.parse(lifelab(`${line} --json`, input));

const examples = (file, language) =>
  [...readFileSync(join(root, file), "utf8").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code,
  );

before(async () => {
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  execSync(`npm pack --ignore-scripts --pack-destination "${cwd}"`, { cwd: root, stdio: "pipe" });
  execSync(`npm install ./${readdirSync(cwd).find((name) => name.endsWith(".tgz"))}`, { cwd, stdio: "pipe" });
  writeFileSync(join(cwd, "gun.rle"), GUN);
  await init();
});
after(() => rmSync(cwd, { recursive: true }));

test("each command has help", () => {
  for (const command of COMMANDS) {
    assert.match(lifelab("--help"), new RegExp(`\n  ${command} `));
    assert.match(lifelab(`${command} --help`), new RegExp(`^Usage: lifelab ${command} .*--json`, "s"));
  }
});

test("no pattern of a text is dropped", () => {
  const post = "x = 3, y = 1\n3o!\n\nand\n\nx = 1, y = 1\no%o!\n\nx = 2, y = 2\n2o$2o!";
  for (const line of ["convert -", "run - -g 1", "render - -o new.png"])
    assert.match(attempt(line, post).stderr, /standard input holds 3 patterns.*--pattern/);
  assert.equal(json("convert - --pattern 3", post).population, 4);
  for (const command of ["identify", "census"]) {
    const { status, stdout, stderr } = attempt(`${command} - --json`, post);
    assert.deepEqual([status, JSON.parse(stdout).map(({ pattern }) => pattern)], [1, [1, 3]]);
    assert.match(stderr, /pattern 2: Line 7/);
  }
});

test("what was adjusted goes to the standard error", () => {
  const { status, stdout, stderr } = attempt("convert - --rule B2/S", "x = 3, y = 1, rule = /2/3\nABB");
  assert.deepEqual([status, Universe.parse(stdout).population], [0, 1n]);
  assert.match(stderr, /no closing.*\n.*2 cells in states that the rule lacks/);
});

test("another rule keeps the grid, unless it has a colon", () => {
  const rules = ["HighLife", "B36/S23:", "B2/S:P9,9", ":K8*,8"];
  assert.deepEqual(
    rules.map((rule) => json(`convert - --rule ${rule}`, "x = 3, y = 1, rule = B3/S23:T8,8\n3o!").rule),
    ["B36/S23:T8,8", "B36/S23", "B2/S:P9,9", "B3/S23:K8*,8"],
  );
  assert.equal(json("convert - --rule WireWorld", "x = 3, y = 1\nABC!").population, 3);
});

test("a soup is the same for the same seed, and its population is listed by generation", () => {
  const soup = lifelab("soup --size 63x48 --density 0.3 --seed 7");
  assert.equal(lifelab("soup --size 63x48 --density .3 --seed 7"), soup);
  const torus = Universe.parse(soup);
  assert.deepEqual([torus.rule, Math.round(Number(torus.population) / 63 / 4.8)], ["B3/S23:T63,48", 3]);
  const rows = [0, 4, 4, 2].map((step) => {
    torus.advance(step);
    return `${torus.generation},${torus.population}\n`;
  });
  assert.equal(lifelab("run - -g 10 --csv --every 4 -o last.json", soup), `generation,population\n${rows.join("")}`);
  assert.equal(`${read("last.json")}`, torus.serialize("json"));
});

test("run and convert read the standard input, and write each format", () => {
  assert.equal(Universe.parse(lifelab("run - --generations 2.5e6", R_PENTOMINO)).population, 116n);
  const far = json("run - --generations 2^60 -o far.mc.gz", R_PENTOMINO);
  assert.deepEqual([far.generation, far.population], [`${2n ** 60n}`, 116]);
  assert.match(`${gunzipSync(read("far.mc.gz"))}`, /^\[M2\]/);
  for (const [file, start] of Object.entries({ "gun.cells": /^[!.]/, "gun.lif": /^#Life 1.06/, "gun.mc": /^\[M2\]/ })) {
    lifelab(`convert gun.rle -o ${file}`);
    assert.match(`${read(file)}`, start);
    assert.ok(lifelab(`convert ${file}`).replaceAll("\n", "").endsWith(GUN), file);
  }
});

test("marks are kept, and rule files are found", () => {
  assert.match(lifelab("convert -", "x = 2, y = 1, rule = LifeHistory\nCD!"), /LifeHistory\nCD!/);
  mkdirSync(join(cwd, "rules"));
  const table = "@RULE Still\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,1,1,1,1,0\n";
  writeFileSync(join(cwd, "rules/Still.rule"), table);
  const pattern = "x = 1, y = 1, rule = Still\no!";
  assert.match(attempt("run - -g 1", pattern).stderr, /Still\.rule/);
  assert.equal(json("run - -g 1 --rules rules", pattern).population, 1);
  assert.equal(json("search --soups 1 --rule Still --rules rules").soups, 1);
});

test("identify goes on past a file that it cannot read", () => {
  const { status, stdout, stderr } = attempt("identify gun.rle missing.rle - --json", "3o!");
  const [gun, blinker] = JSON.parse(stdout);
  assert.deepEqual([status, gun.growth.period, blinker.file, blinker.apgcode], [1, 30, "-", "xp2_7"]);
  assert.match(stderr, /^lifelab: missing\.rle: no such file/);
});

test("census waits for calm, unless it is given a generation", () => {
  const { generation, objects } = json("census -", R_PENTOMINO);
  assert.deepEqual([generation, objects[0].name, objects[0].count], [1103, "Block", 8]);
  assert.equal(json("census - --generations 5", R_PENTOMINO).objects[0].kind, "unknown");
  assert.equal(json("census gun.rle").settled, false);
});

test("render draws a PNG, and a GIF of one period", () => {
  lifelab("render gun.rle -o gun.png");
  const png = read("gun.png");
  assert.deepEqual([`${png.subarray(1, 4)}`, png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 40 * 32, 13 * 32]);
  lifelab("render - -o loop.gif --theme ink --dark", "xp15_4r4z4r4");
  const gif = read("loop.gif").toString("latin1");
  assert.deepEqual([gif.slice(0, 6), gif.split("\x21\xf9\x04").length - 1], ["GIF89a", 15]);
  lifelab("render - -o ship.gif --follow --step 2 --grid-lines", "bo$2bo$3o!");
  const glider = Universe.parse("bo$2bo$3o!");
  assert.deepEqual(
    read("ship.gif"),
    Buffer.from(glider.render({ format: "gif", follow: true, step: 2, gridLines: true })),
  );
  lifelab("render gun.rle -o gun.svg --transparent");
  assert.equal(`${read("gun.svg")}`.match(/<rect/g).length, 36);
});

test("a search is the same on any number of threads, and its ranges add up", () => {
  const whole = search({ root: "r", count: 300 }).objects;
  assert.deepEqual(json("search --root r --soups 300 --threads 3").objects, whole);
  for (const [name, range] of Object.entries({ a: "-n 100", b: "-n 50 --from 100", c: "-n 150 --from 150" }))
    lifelab(`search --root r ${range} -o ${name}.json`);
  assert.deepEqual(json("merge c.json a.json -o ac.json").gaps, [{ from: 100, soups: 50 }]);
  assert.equal(lifelab("merge ac.json b.json --json"), lifelab("search --root r --soups 300 --json"));
  assert.match(attempt("merge ac.json a.json").stderr, /a\.json: The parts overlap/);
});

test("a search's files are those of version 1", () => {
  const fixture = (ending) => readFileSync(join(root, `tests/fixtures/search-v1.${ending}`), "utf8");
  assert.equal(lifelab('search --root a,"b --from 5 --soups 20 --csv -o tally.json'), fixture("csv"));
  assert.equal(`${read("tally.json")}`, fixture("json"));
});

test("Ctrl+C ends a search with what it has", { skip: process.platform === "win32" }, async () => {
  // A slow machine needs longer to start.
  for (let milliseconds = 1000; ; milliseconds *= 2) {
    const child = spawn(process.execPath, [cli, "search", "--root", "r", "--json"], { cwd });
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    await setTimeout(milliseconds);
    child.kill("SIGINT");
    const [stdout, stderr, [status]] = await ended;
    const { soups = 0, objects } = JSON.parse(stdout || "{}");
    if (soups === 0 && milliseconds < 30_000) continue;
    assert.deepEqual([status, objects], [130, search({ root: "r", count: soups }).objects]);
    return assert.match(stderr, new RegExp(`--from ${soups}\\b`));
  }
});

test("a failure is one message on the standard error, and leaves the files as they were", () => {
  writeFileSync(join(cwd, "kept.cells"), "kept");
  const files = readdirSync(cwd);
  for (const [line, message, input] of [
    ["frobnicate", /is no command/],
    ["run gun.rle", /--generations/],
    ["run gun.rle --generations many", /whole number/],
    ["run gun.rle --generations 2^64 -o new.rle", /too large/],
    ["run gun.rle -g 1 --fast", /unknown option '--fast'/],
    ["convert", /missing required argument/],
    ["convert - -o new.rle", /standard input: /, "hello"],
    ["convert - -o kept.cells", /cannot hold the rule/, "x = 1, y = 1, rule = B2/S\no!"],
    ["convert gun.rle -o new.doc", /tells no format/],
    ["convert gun.rle -o nowhere/new.rle", /no folder/],
    ["convert gun.rle gun.rle", /too many/],
    ["convert gun.rle --pattern 2", /no pattern 2/],
    ["soup --size 64x", /whole number/],
    ["soup --size 8 --density lots", /density/],
    ["merge gun.rle", /no JSON/],
    ["merge package.json", /no saved search/],
    ["render gun.rle -o new.jpg", /\.png or \.gif/],
    ["search --soups 1 --rule /2/3", /two states/],
    ["search --soups 1 --symmetry C3", /no symmetry/],
    ["circuit a or or b", /a or »or« b/],
    ["circuit a --set b=1", /no input “b”/],
    ["search --threads 0", /from 1 to/],
  ]) {
    const { status, stdout, stderr } = attempt(line, input);
    assert.deepEqual([status, stdout], [1, ""], line);
    assert.match(stderr, /^lifelab: .*\n(\n?See .*\n)?$/, line);
    assert.match(stderr, message, line);
  }
  assert.deepEqual([readdirSync(cwd), `${read("kept.cells")}`], [files, "kept"]);
});

test("the docs' programs print what their comments say", () => {
  for (const code of ["README.md", "docs/api.md"].flatMap((file) => examples(file, "js"))) {
    writeFileSync(join(cwd, "example.js"), code);
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    assert.equal(execSync("node example.js", { cwd, env, encoding: "utf8" }), promised);
  }
});

test("the docs' commands print what follows them", { skip: process.platform === "win32" }, () => {
  const PATH = `${join(cwd, "node_modules/.bin")}:${env.PATH}`;
  const steps = examples("docs/command.md", "console").flatMap((session) => session.split(/^\$ /m).slice(1));
  assert.ok(COMMANDS.every((command) => steps.some((step) => step.includes(`lifelab ${command}`))));
  for (const step of steps) {
    const [line, ...promised] = step.split("\n");
    assert.equal(execSync(line, { cwd, env: { ...env, PATH }, encoding: "utf8" }), promised.join("\n"), line);
  }
});

test("solve finds a file's past on its own grid, and its exit code tells none from giving up", () => {
  const target = "x = 3, y = 3, rule = B36/S23:T9,8\nb2o$2o$bo!";
  const earlier = Universe.parse(lifelab("solve - -g 2", target));
  earlier.advance(2);
  assert.deepEqual(
    [earlier.rule, earlier.serialize("json")],
    ["B36/S23:T9,8", Universe.parse(target).serialize("json")],
  );
  assert.equal(JSON.parse(lifelab("solve --period 4 --dx -1 --dy 1 --max-population 5 --json")).population, 5);
  const completed = Universe.parse(lifelab("solve - --period 1", target.replace("b2o$2o$bo", "3o2$o")));
  assert.deepEqual(
    [completed.rule, completed.identify().kind, completed.identify().after],
    ["B36/S23", "still life", undefined],
  );
  for (const [x, y] of [
    [0, 0],
    [1, 0],
    [2, 0],
    [0, 2],
  ])
    assert.equal(completed.get(x, y), 1);
  const none = attempt("solve --rows oo,o. --period 1 --json");
  assert.deepEqual([none.status, JSON.parse(none.stdout).outcome], [2, "none"]);
  assert.equal(attempt("solve --period 19 --width 30 --height 30 --seconds 0.05").status, 3);
});
