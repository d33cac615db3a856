// The soup search in the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import init, { search } from "lifelab";
import { expect, Lab, ROOT, test } from "./lab.js";

const soups = async ({ page }) => Number((await page.locator("#soups").textContent()).replace(/\D/g, ""));

async function start(lab, { rule, root, symmetry } = {}) {
  if (rule) await lab.field("Rule to search").fill(rule);
  if (root) await lab.field("Seed root").fill(root);
  if (symmetry) await lab.page.getByLabel("Symmetry").selectOption(symmetry);
  await lab.press("Start");
}

async function pauseAfter(lab, least) {
  await expect.poll(() => soups(lab), { timeout: 60_000 }).toBeGreaterThan(least);
  await lab.press("Pause the search");
  await expect(lab.page.locator("#pace")).toHaveText("Paused");
  return soups(lab);
}

test("a search survives a pause and a reload, and exports the library's tally", async ({ lab, page }) => {
  await lab.press("Discover objects");
  await start(lab, { root: "lifelab_" });
  await expect(page.locator("#pace")).toHaveText(/\d a second/);
  await lab.press("Step");
  await lab.shows(1);
  const paused = await pauseAfter(lab, 100);
  await (await lab.visit()).press("Discover objects");
  await expect.poll(() => soups(lab)).toBe(paused);
  await lab.press("Resume the search");
  const count = await pauseAfter(lab, paused);

  const exported = JSON.parse(await lab.download("Export as JSON"));
  await init();
  expect(exported.objects).toEqual(search({ root: "lifelab_", count }).objects);
  expect(`${await lab.download("Export as CSV")}`).toContain(`\nxs4_33,Block,${exported.objects[0].count},${count},`);
  await expect(page.locator("#finds button").first()).toHaveText(/^1 × /);
  await page.getByText(/^Longest-lived/).click();
  await page.locator("#long-lived button").first().click();
  await expect(page.locator("#name")).toHaveText(`Soup ${exported.longLived[0].seed}`);
});

test("a find opens its soup, and is in the frame at the generation named", async ({ lab, page }) => {
  await lab.press("Discover objects");
  await start(lab, { root: "lifelab_" });
  await pauseAfter(lab, 1700);
  await lab.press("Oscillators", /× Pulsar/);
  await expect(page.locator("#name")).toHaveText("Soup lifelab_1674");
  await lab.shows(0);
  await lab.press("Go there");
  await expect(lab.field("Generation")).not.toHaveText("0");
  await lab.press("Identify");
  await expect(page.locator("#objects")).toContainText("1 × Pulsar");
});

test("a rule is described in plain words, and one that cannot be searched is refused", async ({ lab, page }) => {
  await lab.press("Discover objects");
  await start(lab, { rule: "/2/3" });
  await expect(lab.alert).toContainText("two states");
  for (const [rule, words] of [
    ["Seeds", "All soups explode"],
    ["B/S", "All soups die out"],
    ["B36/S125", /soups settle.*kinds of oscillator/],
  ]) {
    await start(lab, { rule, symmetry: "C2_4" });
    await expect(page.locator("#fates")).toContainText(words);
    await lab.press("New search");
  }
  await expect(page.locator("#search")).toContainText(/Start replaces your search of .* B36\/S125/);
});

test("a search goes on behind a closed panel, and moves to the tab that resumes it", async ({ lab, context, site }) => {
  await lab.press("Discover objects", "Start", "Close the panel");
  await expect(lab.button("Discovering")).toBeVisible();
  const second = await new Lab(await context.newPage()).visit(site);
  await second.press("Discover objects");
  await expect(second.page.locator("#pace")).toHaveText("Running in another tab");
  await expect.poll(() => soups(second)).toBeGreaterThan(0);
  const before = await soups(second);
  await second.press("Resume the search");
  await expect(lab.button("Searching")).toBeHidden();
  await pauseAfter(second, before);
});

test("the keyboard alone starts and pauses a search, and opens a find", async ({ lab, page }) => {
  await lab.keys("ControlOrMeta+k");
  await expect(page.locator("#commands input")).toBeFocused();
  await page.keyboard.type("discover objects");
  await lab.keys("Enter");
  await expect(lab.field("Rule to search")).toBeVisible();
  await lab.keys("Tab", "Tab", "Enter");
  await expect(page.locator("#finds button").first()).toBeVisible();
  await lab.keys("Tab", "Enter");
  await expect(page.locator("#pace")).toHaveText("Paused");
  await lab.keys(...Array(8).fill("Tab"), "Enter");
  await expect(lab.button("Go there")).toBeVisible();
  await lab.shows(0);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a search under the visitor's rule file works without a connection", async ({ page, copy }) => {
    const lab = await new Lab(page).visit(copy.url);
    const table = "@RULE Lonely\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,1,1,0,0,0\n";
    await lab.choose(table, "Lonely.rule");
    await expect(lab.notice).toContainText("Added Lonely");
    const isStored = async () => {
      const requests = await (await caches.open((await caches.keys())[0] ?? "")).keys();
      return requests.some(({ url }) => url.includes("lifelab_bg"));
    };
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await expect.poll(() => page.evaluate(isStored)).toBe(true);
    copy.close();
    await (await lab.visit()).press("Discover objects");
    await start(lab, { rule: "Lonely" });
    await expect(page.locator("#fates")).toContainText("All soups settle");
  });
});

test("a search that version 1 stored opens, and exports as it did", async ({ lab, page }) => {
  const fixture = (ending) => readFileSync(join(ROOT, `tests/fixtures/search-v1.${ending}`), "utf8");
  await page.evaluate(
    async (record) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("lifelab"));
      await done(database.transaction("records", "readwrite").objectStore("records").put(record, "search"));
    },
    JSON.parse(fixture("json")),
  );
  await lab.press("Discover objects");
  await expect(page.locator("#soups")).toHaveText("20 soups");
  expect(`${await lab.download("Export as CSV")}`).toBe(fixture("csv"));
  expect(JSON.parse(await lab.download("Export as JSON"))).toEqual(JSON.parse(fixture("json")));
});
