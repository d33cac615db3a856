// `npm run bench:video`: how long Chromium takes to record ten seconds of 1080p video, and how large a GIF is.
import { statSync } from "node:fs";
import { loadavg } from "node:os";
import { openPage } from "./browser.mjs";

const { page, open, press, close } = await openPage({ width: 1280, height: 800 });
const session = await page.context().browser()?.newBrowserCDPSession();

/** Of all the browser's processes. */
async function cpuSeconds() {
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** From the press until the file is there. @param {string} name @param {string} button @param {string} size @param {number} fps */
async function record(name, button, size, fps) {
  await press("More");
  await press("Export");
  await page.getByLabel("Size").selectOption(size);
  await page.getByLabel("Frames a second").fill(`${fps}`);
  await page.locator("#gif-estimate", { hasNotText: "Estimating" }).waitFor({ timeout: 120_000 });
  const estimate = button.endsWith("GIF") ? ` ${await page.locator("#gif-estimate").textContent()}` : "";
  const arriving = page.waitForEvent("download", { timeout: 300_000 });
  const [cpu, started] = [await cpuSeconds(), performance.now()];
  await press(button);
  const file = await arriving;
  const [seconds, used] = [(performance.now() - started) / 1000, (await cpuSeconds()) - cpu];
  const megabytes = statSync(await file.path()).size / 1e6;
  console.log(
    `${name}, 10 s at ${fps} frames a second: ${seconds.toFixed(1)} s, ${used.toFixed(1)} s of CPU, ${megabytes.toFixed(2)} MB of ${file.suggestedFilename().split(".").pop()}, at a load of ${loadavg()[0]?.toFixed(1)}.${estimate}`,
  );
}

await record("First scene as a GIF", "Record a GIF", "fitted", 10);
for (const fps of [30, 60]) await record("First scene at 1080p", "Record a video", "wide", fps);
await open("x = 0, y = 0, rule = B3/S23:T240,135\n!");
await press("Random");
await record("Soup of 240×135 at 1080p", "Record a video", "wide", 30);
await close();
