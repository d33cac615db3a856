// `npm run bench:frames`: how long a 1920x1080 frame takes to prepare, and how reading grows with a file.
import { existsSync, readFileSync } from "node:fs";
import { initSync, Universe } from "../pkg/lifelab.js";
import { initSync as initPage, Workbench } from "../pkg/page/page.js";
import { initSync as initReader, readPatterns } from "../pkg/reader/reader.js";

const { memory } = initSync({ module: readFileSync(new URL("../pkg/lifelab_bg.wasm", import.meta.url)) });
initPage({ module: readFileSync(new URL("../pkg/page/page_bg.wasm", import.meta.url)) });
initReader({ module: readFileSync(new URL("../pkg/reader/reader_bg.wasm", import.meta.url)) });

/** @param {() => unknown} work */
function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

// Smallest first, because the module's memory never shrinks.
for (const megabytes of [10, 100]) {
  const side = Math.round(Math.sqrt((megabytes * 2 ** 20) / 0.76));
  const rows = Array.from({ length: 997 }, () =>
    Array.from({ length: side / 2 }, (_, run) => `${["", "", "2", "4"][(Math.random() * 4) | 0]}${"bo"[run % 2]}`).join(
      "",
    ),
  );
  const file = Buffer.from(
    `x = 0, y = 0\n${Array.from({ length: side }, (_, y) => rows[y % rows.length]).join("$\n")}!`,
  );
  const time = milliseconds(() => Universe.parse(file).free());
  console.log(
    `reading ${(file.length / 2 ** 20).toFixed(0)} MB of RLE: ${(time / 1000).toFixed(2)} s, ${(memory.buffer.byteLength / 2 ** 20).toFixed(0)} MB`,
  );
}

/** @param {string | Uint8Array} pattern */
const firstBoard = (pattern) => readPatterns(pattern, "", () => {}).patterns[0]?.board ?? new Uint8Array();

/** The median time at each zoom, from 64 pixels a cell outward. @param {string} name @param {string | Uint8Array} pattern @param {number} [density] */
function timeFrames(name, pattern, density) {
  const workbench = new Workbench();
  const pixels = new ArrayBuffer(1922 * 1082 * 4);
  workbench.execute({ resize: { screen: { width: 1920, height: 1080, ratio: 1 } } });
  workbench.execute({
    open: {
      source: { stored: firstBoard(pattern) },
      ownership: "opened",
      rule: undefined,
    },
  });
  if (density) workbench.execute({ randomize: { density } });
  workbench.execute("step");
  workbench.work(10_000);
  workbench.execute({ zoom: { doublings: 64, about: undefined } });
  const times = Array.from({ length: 16 }, () => {
    const frame = () => {
      const { width, height } = workbench.paint();
      workbench.pixels(new Uint8ClampedArray(pixels, 0, width * height * 4));
    };
    const median = Array.from({ length: 15 }, () => milliseconds(frame)).sort((a, b) => a - b)[7];
    workbench.execute({ zoom: { doublings: -1, about: undefined } });
    return median?.toFixed(1);
  });
  console.log(`${name}, ms a frame: ${times.join(" ")}`);
  workbench.free();
}

for (const side of [2048, 4096, 16384])
  timeFrames(`torus ${side}`, `x = 0, y = 0, rule = B3/S23:T${side},${side}\n!`, 0.5);
timeFrames("plane soup 2048", "x = 2048, y = 2048\no4095$4095bo!", 0.5);
const galaxy = `${process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns"}/HashLife/metapixel-galaxy.mc.gz`;
if (existsSync(galaxy)) timeFrames("metapixel galaxy", readFileSync(galaxy));
