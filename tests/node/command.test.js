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
const COMMANDS = ["run", "convert", "identify", "census", "render", "search"];

const cwd = mkdtempSync(join(tmpdir(), "lifelab-command-"));
const cli = join(cwd, "node_modules/lifelab/www/lib/cli.js");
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

test("a text with several patterns gives the first, and says that there are more", () => {
  const { status, stdout, stderr } = attempt("convert -", "x = 3, y = 1\n3o!\n\nand\n\nx = 2, y = 2\n2o$2o!");
  assert.deepEqual([status, Universe.parse(stdout).population], [0, 3n]);
  assert.match(stderr, /standard input holds 2 patterns/);
});

test("run and convert read the standard input, and write each format", () => {
  assert.equal(Universe.parse(lifelab("run - --generations 1e9", R_PENTOMINO)).population, 116n);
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
});

test("a search is the same on any number of threads, and its ranges add up", () => {
  const whole = search({ root: "r", count: 300 }).objects;
  assert.deepEqual(json("search --root r --soups 300 --threads 3").objects, whole);
  const parts = ["--soups 100", "--soups 200 --from 100"].flatMap((range) => json(`search --root r ${range}`).objects);
  for (const { apgcode, count } of whole) {
    assert.equal(
      parts.reduce((sum, find) => sum + (find.apgcode === apgcode ? find.count : 0), 0),
      count,
    );
  }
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
    ["run gun.rle -g 1 --fast", /Unknown option '--fast'/],
    ["convert", /Name a file/],
    ["convert - -o new.rle", /standard input: /, "hello"],
    ["convert - -o kept.cells", /cannot hold the rule/, "x = 1, y = 1, rule = B2/S\no!"],
    ["convert gun.rle -o new.doc", /tells no format/],
    ["convert gun.rle -o nowhere/new.rle", /no folder/],
    ["census gun.rle gun.rle", /too many/],
    ["render gun.rle -o new.jpg", /\.png or \.gif/],
    ["search --soups 1 --rule /2/3", /two states/],
    ["search --soups 1 --symmetry C3", /no symmetry/],
    ["search --threads 0", /from 1 to/],
  ]) {
    const { status, stdout, stderr } = attempt(line, input);
    assert.deepEqual([status, stdout], [1, ""], line);
    assert.match(stderr, /^lifelab: .*\n(See .*\n)?$/, line);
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
