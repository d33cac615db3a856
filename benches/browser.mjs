// Opens the built page in Chromium, for the measurements that need a browser.
import { chromium } from "@playwright/test";
import { serve } from "../cli/server.js";
import { CHROMIUM_FLAGS, setUpChromium } from "../scripts/browsers.mjs";
import { root } from "../scripts/run.mjs";

/** @param {{ width: number, height: number }} viewport */
export async function openPage(viewport) {
  setUpChromium();
  const server = await serve(root, 0);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: CHROMIUM_FLAGS });
  const page = await browser.newPage({ viewport });
  await page.goto(`${server.url}dist/`);
  await page.waitForSelector("body:not(.starting)");
  let opened = 0;
  return {
    page,
    /** @param {string} text */
    async open(text) {
      await page
        .locator("#file")
        .setInputFiles({ name: `file${++opened}.rle`, mimeType: "text/plain", buffer: Buffer.from(text) });
      await page.locator("#name", { hasText: `file${opened}` }).waitFor();
      await page.waitForTimeout(1000);
    },
    /** @param {string} name */
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    generation: async () => Number((await page.locator("#generation").textContent())?.replaceAll(",", "")),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
