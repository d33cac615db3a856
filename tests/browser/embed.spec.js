import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, Lab, ROOT, test } from "./lab.js";

async function embed(page, copy, markup) {
  writeFileSync(
    join(copy.folder, "post.html"),
    `<!doctype html><script type="module" src="life-lab.js"></script>${markup}`,
  );
  await page.goto(`${copy.url}post.html`);
  return page.locator("life-lab");
}

const set = (board, name, value) => board.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);

test("the examples share one download, and boards off screen rest", async ({ page, site, context }) => {
  const downloads = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  await page.setViewportSize({ width: 420, height: 700 });
  await page.goto(`${site}examples.html`);
  const boards = page.locator("life-lab");
  const generation = async (index) => Number(await boards.nth(index).getByLabel("Generation").textContent());
  await expect.poll(() => generation(0)).toBeGreaterThan(10);
  expect(await generation(4)).toBeLessThan(2);
  await boards.nth(4).scrollIntoViewIfNeeded();
  await expect.poll(() => generation(4)).toBeGreaterThan(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect([await boards.count(), downloads.length]).toEqual([6, 1]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await boards.nth(2).evaluate((board) => board.step());
  await expect.poll(() => generation(2)).toBe(1);
  const opening = context.waitForEvent("page");
  await boards.nth(2).getByRole("link").click();
  const app = new Lab(await opening);
  await app.shows(1, 7);
  await expect(app.setting).toHaveText("Game of Life · 15×15 wrap-around grid");
});

test("the embedding example in the docs runs, and a bad board says why", async ({ page, copy }) => {
  const example = /```html\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/embedding.md"), "utf8"))[1];
  writeFileSync(
    join(copy.folder, "post.html"),
    `<!doctype html><meta charset="utf-8">${example.replace("/lifelab/", "/")}<life-lab rule="B9">3o!</life-lab>`,
  );
  await page.goto(`${copy.url}post.html`);
  const board = page.locator("life-lab").first();
  await expect(board.getByLabel("Generation")).not.toHaveText("0");
  await board.evaluate((element) => element.pause());
  await expect(board.getByRole("button", { name: "Play" })).toBeVisible();
  await board.evaluate((element) => element.play());
  await expect(board.getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("cannot have 9");
});

test("with reduced motion, an embedded board does not start by itself", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site}examples.html`);
  await expect(page.getByRole("link")).toHaveCount(6);
  await expect(page.getByRole("button", { name: "Play" })).toHaveCount(6);
});

test("an error goes with its cause, and attributes work whenever they come", async ({ page, copy }) => {
  const board = await embed(page, copy, '<life-lab speed="fast" rule="B9">3o!</life-lab>');
  await expect(page.getByRole("alert")).toContainText("cannot have 9");
  await set(board, "rule", "B3/S23");
  await expect(page.getByRole("alert")).toContainText("“fast”");
  await set(board, "speed", "30");
  await expect(page.getByRole("alert")).toBeHidden();
  await set(board, "autoplay", "");
  await expect.poll(async () => Number(await board.getByLabel("Generation").textContent())).toBeGreaterThan(3);
});

test("in a narrow column the whole counter shows, and the link opens the running board", async ({
  page,
  copy,
  context,
}) => {
  const board = await embed(page, copy, '<life-lab style="width: 220px" speed="1e12" autoplay>Glider</life-lab>');
  const counter = board.getByLabel("Generation");
  await expect(counter).toHaveText(/(,\d{3}){4}/);
  const [inner, outer] = [await counter.boundingBox(), await board.boundingBox()];
  expect(inner.x + inner.width).toBeLessThanOrEqual(outer.x + outer.width);
  expect(await counter.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  const opening = context.waitForEvent("page");
  await board.getByRole("link").click();
  const app = new Lab(await opening);
  await app.shows(undefined, 5);
  expect(await app.number("Generation")).toBeGreaterThan(1e12);
});

/** 60 MB of RLE, which takes seconds to read. */
const SLOW_FILE = `x = 0, y = 0\n${`${"ob".repeat(500)}$\n`.repeat(60_000)}!`;

test("a slow pattern leaves the host page free, and can be cancelled", async ({ page, copy }) => {
  writeFileSync(join(copy.folder, "slow.rle"), SLOW_FILE);
  const board = await embed(page, copy, '<life-lab src="slow.rle"></life-lab>');
  await expect(board.getByRole("progressbar")).toHaveAttribute("value", /0\./);
  await board.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("alert")).toContainText("not read");
  await expect.poll(() => page.workers().length).toBe(0);
  await set(board, "src", "example.rle");
  await expect(board.getByRole("link")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

for (const [policy, workers] of [
  ["img-src *", 1],
  ["worker-src 'none'", 0],
]) {
  test(`a script from another origin reads its pattern under ${policy}`, async ({ page, copy, site }) => {
    await page.context().route(`${site}**`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
    });
    writeFileSync(
      join(copy.folder, "post.html"),
      `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <script type="module" src="${site}life-lab.js"></script><life-lab autoplay>3o!</life-lab>`,
    );
    let started = 0;
    page.on("worker", () => started++);
    await page.goto(`${copy.url}post.html`);
    await expect(page.getByLabel("Generation")).not.toHaveText("0");
    expect(started).toBe(workers);
  });
}

test("cells that name no rule are read under the element's", async ({ page, copy }) => {
  const board = await embed(page, copy, '<life-lab rule="WireWorld">BA3C$C!</life-lab>');
  await board.getByRole("button", { name: "Step" }).click();
  await expect(board.getByLabel("Generation")).toHaveText("1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
