// `npm run pictures`: takes the pictures of the guide and the README from the built page.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openPage } from "../benches/browser.mjs";
import init, { Universe } from "../www/lib/index.js";
import { root } from "./run.mjs";

const { page, press, close } = await openPage({ width: 1100, height: 660 });

/** @param {string} name */
const pathOf = (name) => join(root, "docs", "pictures", name);

/** @param {string} name */
async function take(name) {
  await page.waitForTimeout(1500);
  await page.screenshot({ path: pathOf(`${name}.png`) });
}

/** @param {string} name @param {"open" | "action"} how */
async function fromGallery(name, how) {
  await press("Patterns");
  await page.getByLabel("Search").fill(name);
  await page
    .locator("#classics li")
    .filter({ has: page.getByText(name, { exact: true }) })
    .locator(`.${how}`)
    .click();
}

await take("first-screen");

// The picture for a posted link.
await press("More");
await press("Export");
await page.getByLabel("Theme", { exact: true }).selectOption("lagoon dark");
await page.getByLabel("Size").selectOption("custom");
await page.getByLabel("Height").fill("630");
const card = page.waitForEvent("download");
await press("PNG");
await (await card).saveAs(join(root, "www", "public", "card.png"));
await page.locator("#notice .card").waitFor({ state: "detached" });

await press("Clear");
await press("More");
await press("Write");
await page.getByLabel("Words to write").fill("Ada");
await press("Write it");
await page.mouse.move(0, 0);
await take("name");
await press("More");
await press("Find an earlier board");
await press("Find it");
await page.getByRole("button", { name: "Play it" }).waitFor({ timeout: 120_000 });
await take("earlier");
await press("Discard");

await press("More");
await press("Solve");
await press("A c/3 ship");
await page.getByRole("button", { name: "Next answer" }).waitFor({ timeout: 120_000 });
await take("solve");
await press("Discard");
await press("Close the panel");

await press("More");
await press("Keep");
await take("keep");
await press("Close");

await press("Rule");
await press("Day & Night");
await page.waitForTimeout(4000);
await press("Pause");
await take("rule");

await fromGallery("Pulsar", "open");
await press("Identify");
await take("identify");

await fromGallery("Lightweight spaceship", "open");
await press("More");
await press("Export");
await page.getByLabel("Size").selectOption("square");
await page.getByLabel("Follow the pattern").check();
await page.locator("#gif-estimate", { hasText: "about" }).waitFor();
await take("export");
await page.keyboard.press("Escape");

await fromGallery("Gosper glider gun", "open");
await fromGallery("Eater", "action");
await press("Exact tools");
await page.getByLabel("Top-left cell").fill("14, 14");
await page.keyboard.press("Enter");
await page.getByRole("button", { name: "Find placements" }).click();
await page.locator("#placements button").first().click({ timeout: 120_000 });
await take("circuit");

await press("More");
await press("Circuits");
await press("Half adder");
for (const name of ["a", "b"]) await page.locator("#console").getByRole("switch", { name }).click();
await page.getByText("1 + 1 = 2").waitFor();
await take("adder");

await init();
const garden = Universe.parse(readFileSync(join(root, "src", "editor", "scenes", "wide.rle")));
writeFileSync(join(root, "docs", "garden.gif"), garden.render({ format: "gif", width: 672, frames: 60, fps: 12 }));
await close();
