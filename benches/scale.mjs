// `npm run bench:scale -- [WORD]`: time and memory of everything but stepping, at a usual size and at ten times that.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Tracing, Universe } from "../pkg/lifelab.js";
import { exporter, memory, milliseconds, read, workbenchWith } from "./modules.mjs";

/** @typedef {(scale: number) => { work: () => unknown, memory: WebAssembly.Memory }} Case Prepares what is then timed. */
/** @typedef {import("../pkg/lifelab.js").Workbench} Workbench */

/** @param {number} scale */
const sideAt = (scale, usual = 1000) => Math.round(usual * Math.sqrt(scale));

/** @param {number} side */
function soup(side, rule = "B3/S23") {
  const universe = Universe.infinite(rule);
  universe.randomize(0, 0, side, side, 0.4, 1);
  return universe;
}

/** Rows of `.` and `O`. @param {number} scale */
const rowsAt = (scale) =>
  soup(sideAt(scale))
    .serialize("cells")
    .match(/^[.O]+$/gm)
    ?.map((row) => row.padEnd(sideAt(scale), ".")) ?? [];

/** @param {number} count @param {(index: number) => string} line */
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** @type {(content: (scale: number) => string | Uint8Array) => Case} */
const reading = (content) => (scale) => {
  const bytes = Buffer.from(content(scale));
  return { work: () => read(bytes), memory };
};

/** @type {(act: (workbench: Workbench, scale: number) => unknown, board?: (scale: number) => Universe) => Case} */
const inEditor =
  (act, board = (scale) => soup(sideAt(scale))) =>
  (scale) => {
    const workbench = workbenchWith(read(board(scale).serialize("rle")));
    const work = () => {
      act(workbench, scale);
      while (workbench.status().hasWork) workbench.work(1000);
    };
    return { work, memory };
  };

/** @param {import("../pkg/lifelab.js").Command[]} commands */
const onSelection = (...commands) =>
  inEditor((workbench) => {
    for (const command of /** @type {const} */ (["selectAll", ...commands])) workbench.execute(command);
  });

/** @param {number} scale */
function ash(scale) {
  const side = sideAt(scale, 400);
  const universe = new Universe(side, side);
  universe.randomize(-(side >> 1), -(side >> 1), side, side, 0.4, 1);
  universe.advance(50_000);
  return universe;
}

/** Each line is another arrangement of 16 states. @param {number} count */
const ruleTable = (count) =>
  `@RULE Scale\n@TABLE\nn_states:16\nneighborhood:Moore\nsymmetries:rotate4\n${lines(count, (index) =>
    [...((((index + 1) * 2654435761) % 16 ** 9) + 16 ** 9).toString(16)]
      .map((digit) => Number.parseInt(digit, 16))
      .join(),
  )}\n\nx = 1, y = 1, rule = Scale\nA!`;

/** @type {Record<string, Case>} */
const CASES = {
  ...Object.fromEntries(
    /** @type {const} */ (["rle", "mc", "cells", "life106"]).flatMap((format) => [
      [`read ${format}`, reading((scale) => soup(sideAt(scale)).serialize(format))],
      [`write ${format}`, inEditor((workbench) => workbench.answer({ export: { format, source: undefined } }))],
    ]),
  ),
  "read gzip": reading((scale) => gzipSync(soup(sideAt(scale)).serialize("rle"))),
  "read Life 1.05": reading((scale) => `#Life 1.05\n#P 0 0\n${rowsAt(scale).join("\n").replaceAll("O", "*")}`),
  "read MCell": reading(
    (scale) => `#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L ${rowsAt(scale).join("$\n#L ").replaceAll("O", "A")}`,
  ),
  "read array": reading((scale) => JSON.stringify(rowsAt(scale).map((row) => [...row].map((mark) => +(mark === "O"))))),
  "read coordinates": reading((scale) => lines(100_000 * scale, (index) => `(${index % 997}, ${(index / 400) | 0}),`)),
  "read comments": reading((scale) => `${"#C Some words.\n".repeat(90_000 * scale)}3o!`),
  "refuse comments": (scale) => {
    const bytes = Buffer.from(`${"# a\n".repeat(5_000_000 * scale)}3o!`);
    return { work: () => assert.throws(() => read(bytes), { code: "limit" }), memory };
  },
  "read apgcode": reading(
    (scale) => `xs${40_000 * scale}_${lines(100 * scale, () => "330".repeat(100)).replaceAll("\n", "z")}`,
  ),
  "read a post of many": reading((scale) => lines(1000 * scale, () => "Look:\n[code]x = 3, y = 3\nbo$2bo$3o![/code]")),
  "read image": (scale) => {
    const side = sideAt(scale, 1280);
    const pixels = Uint32Array.from({ length: side * side }, () => (Math.random() < 0.4 ? 0xff000000 : 0xffffffff));
    const work = () => {
      const tracing = new Tracing(new Uint8Array(pixels.buffer), side);
      tracing.pattern(tracing.suggestion().choices, "");
    };
    return { work, memory };
  },
  "read autosave": (scale) => {
    const stored = read(soup(sideAt(scale)).serialize("rle"));
    return { work: () => workbenchWith(stored), memory };
  },
  "write autosave": inEditor((workbench) => workbench.answer("boards")),
  "write link": inEditor(
    (workbench) => workbench.answer("link"),
    (scale) => soup(sideAt(scale, 60)),
  ),
  "write picture": inEditor((workbench) => exporter(workbench, 1).png()),
  "write GIF": inEditor(
    (workbench, scale) => exporter(workbench, 20 * scale).gif(false),
    () => soup(200),
  ),
  "compile a rule table": reading((scale) => ruleTable(1000 * scale)),
  census: (scale) => {
    const universe = ash(scale);
    return { work: () => universe.census(), memory };
  },
  "selection: copy": inEditor((workbench) => workbench.answer("copy")),
  "selection: turn": onSelection("clockwise", "place"),
  "selection: move": onSelection("lift", { arrow: { dx: 1, dy: 1, stretch: false } }, "place"),
  "selection: step": inEditor(
    (workbench) => {
      workbench.execute("selectAll");
      workbench.execute("nextPhase");
    },
    (scale) => soup(sideAt(scale, 400)),
  ),
  "selection: invert": onSelection("invert"),
  "selection: fill": onSelection({ fill: { density: 0.3 } }),
  "selection: shrink and delete": onSelection("shrink", "delete"),
};

const [word = "", scale] = process.argv.slice(2);
for (const [name, prepare] of Object.entries(CASES)) {
  if (scale && name === word) {
    const { work, memory } = prepare(Number(scale));
    console.log(`${milliseconds(work).toFixed(0)} ms, ${(memory.buffer.byteLength / 2 ** 20).toFixed(0)} MB`);
  } else if (!scale && name.includes(word)) {
    // In a process each, because a module's memory never shrinks.
    const [usual, tenfold] = ["1", "10"].map((scale) =>
      `${execFileSync(process.execPath, [fileURLToPath(import.meta.url), name, scale])}`.trim(),
    );
    console.log(`${name}: ${usual}; at ten times the size ${tenfold}`);
  }
}
