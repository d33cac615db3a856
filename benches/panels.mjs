// `npm run bench:panels`: the board's frame rate beside the rule explorer's tiles, and the solver's times in the page.
import { openPage } from "./browser.mjs";

const SECONDS = 5;
const WORDS = ["Maria", "Jacob", "Wendy", "Peter", "Chloe"];
const PATIENCE_MS = 30_000;

const { page, press, generation, close } = await openPage({ width: 1280, height: 800 });

/** @param {string} words */
async function command(words) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByLabel("Find a command").fill(words);
  await page.keyboard.press("Enter");
}

/** At one generation a frame. @param {string} beside */
async function frameRate(beside) {
  await page.waitForTimeout(3000);
  const [first, started] = [await generation(), performance.now()];
  await page.waitForTimeout(SECONDS * 1000);
  const rate = (1000 * ((await generation()) - first)) / (performance.now() - started);
  console.log(`The board beside ${beside}: ${rate.toFixed(0)} frames a second`);
}

await page.locator("#speed").press("Home");
while (!(await page.getByText("60 a second").isVisible())) await page.locator("#speed").press("ArrowRight");
await press("Play");
await frameRate("no panel");
await press("Rule");
await frameRate("the presets");
await press("Nearby");
await frameRate("nearby rules");
await press("Pause");

await command("earlier board");
for (const back of ["2", "3"]) {
  const times = [];
  await press(back);
  for (const word of WORDS) {
    await press("Write a name");
    await page.getByLabel("Words to write").fill(word);
    await page.keyboard.press("Enter");
    await page.waitForTimeout(600);
    const started = performance.now();
    await press("Find it");
    await page
      .getByRole("button", { name: "Stop" })
      .waitFor({ timeout: 1000 })
      .catch(() => {});
    const found = page.getByRole("button", { name: "Play it" }).waitFor({ timeout: PATIENCE_MS });
    times.push(
      await found.then(
        () => ((performance.now() - started) / 1000).toFixed(1),
        () => `over ${PATIENCE_MS / 1000}`,
      ),
    );
  }
  console.log(`${WORDS.join(", ")}, ${back} generations back: ${times.join(", ")} s`);
}

await command("solve");
await press("Oscillator");
for (const [label, value] of Object.entries({ Period: "19", "Box width": "30", "Box height": "30" }))
  await page.getByLabel(label).fill(value);
await press("Solve it");
await page.waitForTimeout(3000);
const shown = await page.getByRole("button", { name: "Stop" }).evaluate(async (button) => {
  const started = performance.now();
  /** @type {HTMLElement} */ (button).click();
  while (button.isConnected) await new Promise(requestAnimationFrame);
  return performance.now() - started;
});
const stopped = performance.now();
while (page.workers().length > 1) await page.waitForTimeout(5);
console.log(
  `Stop shows in ${shown.toFixed(0)} ms, and the threads are gone ${(performance.now() - stopped).toFixed(0)} ms later`,
);
await close();
