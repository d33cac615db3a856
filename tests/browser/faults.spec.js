// The browser lets the page down. RELOADS makes that test longer.
import { causeOfCrash, MEMORY_IS_FULL } from "../../www/board/protocol.ts";
import { expect, GLIDER, Lab, test } from "./lab.js";
import config from "./playwright.config.js";

const RELOADS = Number(process.env.RELOADS ?? 20);

test("a tab that is killed while it saves leaves a whole board", async ({ context, site }) => {
  let lab = await new Lab(await context.newPage()).visit(site);
  await lab.open("x = 0, y = 0, rule = B3/S23:T2048,2048\n!");
  await lab.press("Random", "Step");
  await lab.shows(1);
  await lab.settled();
  for (const delay of [0, 20, 60, 200]) {
    const before = await lab.counters();
    await lab.page.waitForTimeout(700);
    const session = await context.newCDPSession(lab.page);
    await lab.button("Step").click();
    await lab.shows(before.generation + 1);
    const after = await lab.counters();
    await lab.page.waitForTimeout(delay);
    await Promise.race([lab.page.waitForEvent("crash"), session.send("Page.crash").catch(() => {})]);
    await lab.page.close();
    lab = await new Lab(await context.newPage()).visit(site);
    expect([before, after]).toContainEqual(await lab.counters());
    await expect(lab.alert).toBeHidden();
  }
});

test("every edit outlives the reload that follows it, in one slot", async ({ lab, page }) => {
  test.setTimeout(30_000 + RELOADS * 2000);
  for (let count = 0; count < RELOADS; count++) {
    await lab.click((count % 20) - 10, 3 + Math.floor(count / 20));
    await lab.shows(0, 6 + count);
    await (await lab.visit()).shows(0, 6 + count);
  }
  await lab.press("Patterns");
  await expect(page.locator("#classics li").first()).toBeVisible();
  await expect(page.locator("#earlier-boards .open")).toHaveCount(0);
});

test("while slow storage holds up an edit, and no longer, the page objects to leaving", async ({ lab, page }) => {
  await expect.poll(() => lab.objectsToLeaving()).toBe(false);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.isSlow = true;
    IDBObjectStore.prototype.put = function (...record) {
      const linger = () => window.isSlow && this.count().addEventListener("success", linger);
      linger();
      return put.apply(this, record);
    };
  });
  await lab.click(5, 5);
  await lab.shows(0, 6);
  await lab.playPast(5);
  expect(await lab.objectsToLeaving()).toBe(true);
  await page.evaluate("window.isSlow = false");
  await expect.poll(() => lab.objectsToLeaving()).toBe(false);
});

test("without a clipboard, Share and Copy say what to do", async ({ context, site }) => {
  await context.addInitScript("delete Navigator.prototype.clipboard");
  const lab = await new Lab(await context.newPage()).visit(site);
  await lab.open(GLIDER);
  await lab.press("Share");
  await expect(lab.notice).toContainText("address bar");
  await lab.board.focus();
  await lab.keys("ControlOrMeta+a");
  await lab.press("Cut");
  await expect(lab.page.getByText(/clipboard/)).toBeVisible();
  await lab.press("Paste", "Place");
  await lab.shows(0, 5);
});

test("when the worker's memory is full, the page says so and the board stays", async ({ playwright, site }) => {
  const args = [...config.use.launchOptions.args, "--js-flags=--wasm-max-mem-pages=1024"];
  const browser = await playwright.chromium.launch({ ...config.use.launchOptions, args });
  const lab = await new Lab(await browser.newPage()).visit(site);
  await lab.open(`x = 3, y = 3, rule = B2/S\n${GLIDER}`);
  await lab.click(3, 3);
  await lab.settled();
  await lab.choose("x = 1, y = 1, rule = B3/S23:T16384,16384\no!");
  await expect(lab.alert).toContainText(/memory/);
  await lab.shows(0, 6);
  await lab.goTo("1e9");
  await expect(lab.alert).toContainText(/memory/, { timeout: 60_000 });
  await expect(lab.button("Cancel")).toBeHidden({ timeout: 60_000 });
  await lab.press("Reset");
  await lab.shows(0, 6);
  await browser.close();
});

test("a trap is blamed on memory only if that is full", () => {
  const trap = new WebAssembly.RuntimeError("unreachable");
  const [full, roomy] = [5, 100].map((maximum) => new WebAssembly.Memory({ initial: 4, maximum }));
  expect(causeOfCrash(trap, full)).toBe(MEMORY_IS_FULL);
  expect(causeOfCrash(trap, roomy)).toBe("RuntimeError: unreachable");
  expect(causeOfCrash(new TypeError("no such thing"), full)).toBe("TypeError: no such thing");
});
