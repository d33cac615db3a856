// `npm run bench:page`: what a person gets in Chromium, with rendering, timeline and autosave on.
import { setTimeout as sleep } from "node:timers/promises";
import init, { Universe } from "../www/lib/index.js";
import { openPage } from "./browser.mjs";

const ROUNDS = 6;
const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const EATER = "2o$obo$2bo$2b2o!";

await init();
const { page, open, press, generation, close } = await openPage({ width: 1920, height: 1080 });

/** @param {string} rule @param {number} side */
function soup(rule, side) {
  const universe = Universe.parse(`x = 0, y = 0, rule = ${rule}\n!`);
  universe.randomize(-side / 2, -side / 2, side, side, 0.5, 1);
  const text = universe.serialize("rle");
  universe.free();
  return text;
}

/** How long `advance` takes in this browser, in seconds. @param {string} text @param {number} generations */
function timeAdvance(text, generations) {
  return page.evaluate(
    async ({ text, generations, entry }) => {
      const { default: init, Universe } = await import(entry);
      await init();
      const universe = Universe.parse(text);
      const started = performance.now();
      universe.advance(generations);
      const seconds = (performance.now() - started) / 1000;
      universe.free();
      return seconds;
    },
    { text, generations, entry: "/www/lib/index.js" },
  );
}

/** From an action on a control until a generation shows, measured in the page. @param {string} id @param {number} target */
function timeUntil(id, target) {
  return page.evaluate(
    async ({ id, target }) => {
      const [control, readout] = [document.getElementById(id), document.getElementById("generation")];
      const shown = () => Number(readout?.textContent?.replaceAll(",", ""));
      const started = performance.now();
      control?.dispatchEvent(id === "play" ? new MouseEvent("click") : new KeyboardEvent("keydown", { key: "Enter" }));
      let [frames, before] = [0, { at: started, reached: 0 }];
      while (shown() < target) {
        before = { at: performance.now(), reached: shown() };
        await new Promise((resolve) =>
          new MutationObserver(resolve).observe(readout ?? document, {
            childList: true,
            characterData: true,
            subtree: true,
          }),
        );
        frames++;
      }
      // Play passes the target within a frame, so the last frame counts in part.
      const part = (target - before.reached) / (shown() - before.reached);
      return { seconds: (before.at + (performance.now() - before.at) * part - started) / 1000, frames };
    },
    { id, target },
  );
}

/**
 * The three take turns and their times are added up, so that a machine whose speed varies treats them alike.
 * @param {string} name @param {string} text @param {number} generations
 */
async function compareRates(name, text, generations) {
  const total = { play: 0, jump: 0, advance: 0, frames: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    await open(text);
    await page.locator("#speed").press("End");
    const played = await timeUntil("play", generations);
    await press("Pause");
    await open(text);
    await page.locator("#go-to").fill(`${generations}`);
    const jumped = await timeUntil("go-to", generations);
    await sleep(1000);
    total.advance += await timeAdvance(text, generations);
    total.play += played.seconds;
    total.jump += jumped.seconds;
    total.frames += played.frames;
  }
  const share = (/** @type {number} */ seconds) => `${((total.advance / seconds) * 100).toFixed(0)}%`;
  console.log(
    `${name}: of advance's rate, play reaches ${share(total.play)} at ${(total.frames / total.play).toFixed(0)} frames a second, and Go to generation ${share(total.jump)}`,
  );
}

/** From a click until the next frame in which `selector` matches. @param {string} id @param {string} selector */
function timeResponse(id, selector) {
  return page.evaluate(
    async ({ id, selector }) => {
      const started = performance.now();
      document.getElementById(id)?.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      return `${(performance.now() - started).toFixed(0)} ms`;
    },
    { id, selector },
  );
}

// The first run takes under a second, and so shows the cost of starting; the others take several.
await compareRates("plane soup 2048", soup("B3/S23", 2048), 10_000);
await compareRates("torus 4096", soup("B3/S23:T4096,4096", 4096), 15_000);
await compareRates("plane soup 512 B357/S1358", soup("B357/S1358", 512), 100_000);

await open(soup("B3/S23:T2048,2048", 2048));
await page.locator("#speed").fill("8");
const { frames, seconds } = await timeUntil("play", 240);
console.log(
  `torus 2048 at 60 a second: ${(frames / seconds).toFixed(0)} frames a second; Pause shows in ${await timeResponse("play", "#play[title^=Play]")}`,
);

for (const wait of [1000, 10_000]) {
  await open("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!");
  await page.locator("#go-to").fill("1e9");
  await page.keyboard.press("Enter");
  await sleep(wait);
  const response = await timeResponse("cancel", "#overlays:not(:has(.busy))");
  const started = performance.now();
  await press("Reset");
  while ((await generation()) > 0) await sleep(5);
  console.log(
    `Seeds to 10^9, after ${wait / 1000} s: Cancel shows in ${response}, and Reset is done ${(performance.now() - started).toFixed(0)} ms later`,
  );
}

await open(`#CXRLE Pos=0,0\nx = 36, y = 9\n${GUN}`);
await page.evaluate((text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}, EATER);
await page.locator("#forecast").waitFor();
await press("Exact tools");
await page.getByLabel("Top-left cell").fill("44, 24");
await page.keyboard.press("Enter");
const searched = performance.now();
await press("Find placements");
await page.locator("#placements button").first().waitFor();
console.log(`Find placements for an eater at a Gosper gun: ${((performance.now() - searched) / 1000).toFixed(1)} s`);
await close();
