import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import puppeteer from "puppeteer-core";
import { serve } from "../../www/lib/serve.js";
import { test as base, expect, Lab, ROOT } from "./lab.js";

/** A copy of the site on a server of its own, which a test may change or stop. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  copy: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "lifelab-site-"));
    cpSync(join(ROOT, "dist"), folder, { recursive: true });
    const server = await serve(folder, 0);
    await use({ folder, ...server });
    server.close();
    rmSync(folder, { recursive: true });
  },
});

const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("the first load is at most 500 kB gzipped, with all that is stored for offline use", async ({
  context,
  page,
  site,
}) => {
  const paths = new Set(["sw.js"]);
  context.on("request", (request) => paths.add(request.url().replace(site, "") || "index.html"));
  await new Lab(page).visit(site);
  await isControlled(page);
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(ROOT, "dist", path))).length, 0);
  console.log(`first load: ${bytes} bytes gzipped in ${paths.size} files`);
  expect([...paths].join()).toMatch(/worker.*\.js/);
  expect(bytes).toBeLessThanOrEqual(500_000);
});

test("it can be installed, and works with the server stopped", async ({ page, context, copy }) => {
  const lab = await new Lab(page).visit(copy.url);
  await isControlled(page);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await lab.press("Step");
  await lab.settled();
  copy.close();
  await (await lab.visit()).shows(1, 6);
  await lab.open("3o!");
  await lab.shows(0, 3);
});

test("a new version waits until it is asked for, and keeps the board", async ({ page, copy }) => {
  const lab = await new Lab(page).visit(copy.url);
  await isControlled(page);
  const rewrite = (file, from, to) =>
    writeFileSync(join(copy.folder, file), readFileSync(join(copy.folder, file), "utf8").replace(from, to));
  rewrite("index.html", "<title>Life Lab", "<title>Newer Lab");
  rewrite("sw.js", /[0-9a-f]{16}/, "newer");
  await lab.visit();
  await expect(page).toHaveTitle("Life Lab");
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(lab.button("Update")).toBeVisible();
  await lab.press("Step", "Update");
  await expect(page).toHaveTitle("Newer Lab");
  await lab.shows(1, 6);
});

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
  await app.shows(0, 4);
  await expect(app.setting).toHaveText("Life · 15×15 torus");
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

test("Firefox draws, plays and keeps the board", async ({ site }) => {
  test.skip(!process.env.FIREFOX, "Firefox was not found; set FIREFOX to its path.");
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    const page = await firefox.newPage();
    const text = (id) => page.$eval(`#${id}`, (element) => element.textContent);
    await page.goto(site);
    await page.waitForSelector("body:not(.starting)");
    await page.mouse.click(300, 200);
    await expect.poll(() => text("population")).toBe("6");
    await page.click("#play");
    await expect.poll(async () => Number(await text("generation"))).toBeGreaterThan(5);
    await page.click("#reset");
    await expect.poll(() => text("generation")).toBe("0");
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await page.reload();
    await expect.poll(() => text("population")).toBe("6");
  } finally {
    await firefox.close();
  }
});
