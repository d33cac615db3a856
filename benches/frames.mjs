// `npm run bench:frames`: how long a 1920x1080 frame takes to prepare.
import { existsSync, readFileSync } from "node:fs";
import { milliseconds, read, workbenchWith } from "./modules.mjs";

/** The median time at each zoom, from 64 pixels a cell outward. @param {string} name @param {string | Uint8Array} pattern @param {number} [density] */
function timeFrames(name, pattern, density) {
  const workbench = workbenchWith(read(pattern));
  const pixels = new ArrayBuffer(1922 * 1082 * 4);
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
