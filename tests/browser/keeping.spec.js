import { readFileSync } from "node:fs";
import { expect, GLIDER, Lab, ROOT, test } from "./lab.js";

const fixture = (name) => readFileSync(`${ROOT}/tests/fixtures/${name}`);

/** Writes records as a release or a fault would have left them. */
function store(page, records) {
  return page.evaluate(async (entries) => {
    const opening = indexedDB.open("lifelab");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("records", "readwrite");
    for (const [key, value] of entries)
      transaction.objectStore("records").put(Array.isArray(value) ? new Uint8Array(value) : value, key);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, Object.entries(records));
}

test("cells, rule, generation, view and settings come back in a new tab", async ({ lab, context, site }) => {
  await lab.open(`x = 3, y = 3, rule = B36/S23:K30*,20\n${GLIDER}`);
  await lab.keys("Space", "[", "ArrowLeft", "+");
  await lab.press("Colourful");
  await lab.page.waitForTimeout(1000);
  const picture = await lab.picture();
  await lab.page.close();
  const again = await new Lab(await context.newPage()).visit(site);
  await again.shows(1, 5);
  await expect(again.setting).toHaveText("HighLife · 30×20 Klein bottle");
  await expect(again.field("Speed")).toHaveAttribute("aria-valuetext", "15 generations a second");
  await expect.poll(() => again.picture()).toBe(picture);
});

test("a running board is saved every few seconds", async ({ lab, context, site }) => {
  await lab.playPast(45);
  const second = await new Lab(await context.newPage()).visit(site);
  expect(await second.number("Generation")).toBeGreaterThan(10);
});

test("two tabs keep their own boards", async ({ lab, context, site }) => {
  await lab.open("3o!");
  await lab.settled();
  const second = await new Lab(await context.newPage()).visit(site);
  await second.shows(0, 3);
  await second.click(4, 4);
  await second.shows(0, 4);
  await lab.drag([-5, 3], [-1, 3]);
  await lab.settled();
  await (await lab.visit()).shows(0, 8);
  await (await second.visit()).shows(0, 4);
  await second.page.close();
  await lab.press("Patterns");
  await lab.page.locator("#earlier-boards .open").click();
  await lab.shows(0, 4);
});

test("opening a pattern keeps a drawing, but not a board that was only looked at", async ({ lab, page }) => {
  await lab.open(GLIDER);
  await lab.drag([3, 3], [6, 3]);
  await lab.open("3o!");
  await lab.press("Step");
  await lab.open("4o!");
  await lab.settled();
  await (await lab.visit()).shows(0, 4);
  await lab.press("Patterns");
  await page.locator("#earlier-boards .open").click();
  await lab.shows(0, 9);
});

test("version 1 of the stored records and of links opens whole", async ({ lab, page, site }) => {
  const cells = [...fixture("board-v1.bin")];
  await store(page, { ...JSON.parse(fixture("records-v1.json")), "cells:left": cells, "cells:kept": cells });
  await (await lab.visit()).shows(12, 5);
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", "4 generations a frame");
  await lab.press("Reset");
  await lab.shows(0, 2);
  await lab.press("Patterns");
  await page.locator("#my-patterns .open").click();
  await lab.shows(12, 5);
  await lab.press("Clear");
  await page.goto(`${site}#${fixture("link-v1.txt")}`.trim());
  await lab.shows(12, 5);
  await expect(lab.setting).toHaveText("Star Wars · 40×30 torus");
});

test("damaged storage gets a notice, and the app goes on", async ({ lab, page }) => {
  await store(page, { "board:x": 7, "cells:x": [...fixture("board-v1.bin")].slice(0, 90), settings: "junk" });
  await lab.visit();
  await expect(lab.alert).toContainText("damaged");
  await lab.press("Step");
  await lab.shows(1, 6);
});

for (const [fault, script] of Object.entries({
  full: "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
  blocked: "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
})) {
  test(`${fault} storage gets a notice, and the app goes on`, async ({ page, site }) => {
    await page.addInitScript(script);
    const lab = await new Lab(page).visit(site);
    if (fault === "full") await lab.press("Random");
    await expect(lab.alert).toContainText(`storage is ${fault}`);
    await lab.press("Step");
    await lab.shows(1);
  });
}

for (const [how, script] of Object.entries({
  throws: "setTimeout(() => { throw new Error('boom'); })",
  ends: "setTimeout(close)",
})) {
  test(`when the worker ${how}, the board comes back with its latest edits`, async ({ page, site }) => {
    const lab = await new Lab(page).visit(site);
    await lab.click(5, 5);
    await lab.shows(0, 6);
    await lab.settled();
    await page.workers()[0].evaluate(`${script}, 0`);
    await expect(lab.alert).toContainText("started again");
    await lab.click(-5, 5);
    await lab.shows(0, 7);
  });
}

test("a link leaves the visitor's own board alone", async ({ lab, page, site }) => {
  await lab.open(GLIDER);
  await lab.press("Share");
  await expect(page).toHaveURL(/#v1\./);
  const link = page.url();
  await lab.drag([3, 3], [6, 3]);
  await expect(page).toHaveURL(site);
  await lab.settled();
  await page.goto("about:blank");
  await (await lab.visit(link)).shows(0, 5);
  await lab.press("Step");
  await page.goto("about:blank");
  await (await lab.visit(site)).shows(0, 9);

  await page.goto(link.slice(0, -9));
  await expect(lab.alert).toContainText("cut off");
  await lab.shows(0, 9);
});

test("a pattern too large for a link is offered as a file", async ({ lab }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T600,600\n!");
  await lab.press("Random");
  expect(`${await lab.download("Share", "Download it")}`).toContain("rule = B3/S23:T600,600");
});
