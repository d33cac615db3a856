// `npm run soak -- gun|soup|glider [MINUTES]`: plays at full speed, and prints the worker's memory each minute.
import { setTimeout as sleep } from "node:timers/promises";
import { fail } from "../scripts/run.mjs";
import { openPage } from "./browser.mjs";

const [subject = "", minutes = "10"] = process.argv.slice(2);
if (!["gun", "soup", "glider"].includes(subject)) fail("name a subject: gun, soup or glider");
const { page, open, press, close } = await openPage({ width: 1280, height: 800 });

if (subject === "soup") {
  await open("x = 2048, y = 2048\no2047$2047bo!");
  await press("Random");
} else {
  await press("Patterns");
  await page.getByRole("button", { name: subject === "gun" ? /^Gosper glider gun/ : /^Glider Spaceship/ }).click();
}
await page.locator("#speed").press("End");
await press("Play");
for (let minute = 1; minute <= Number(minutes); minute++) {
  await sleep(60_000);
  await press("More");
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.locator("#memory-used").waitFor();
  const [generation, memory, alert] = await Promise.all(
    ["#generation", "#memory-used", "[role=alert]"].map((selector) => page.locator(selector).allTextContents()),
  );
  await press("Close");
  console.log(`${subject}, minute ${minute}: generation ${generation}. ${memory} ${alert}`);
}
await close();
