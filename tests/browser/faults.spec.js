// The browser lets the page down. RELOADS makes that test longer.
import { causeOfCrash } from "../../www/board/protocol.ts";
import { expect, GLIDER, Lab, test } from "./lab.js";
import config from "./playwright.config.js";

const RELOADS = Number(process.env.RELOADS ?? 20);

test("a tab that is killed while it saves leaves a whole board", async ({ context, site }) => {
  let lab = await new Lab(await context.newPage()).visit(site);
  await lab.open("x = 0, y = 0, rule = B3/S23:T2048,2048\n!");
  await lab.press("Random", "Step");
  await lab.shows(1);
  await lab.stored();
  for (const delay of [0, 20, 60, 200]) {
    const before = await lab.counters();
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

test("while slow storage holds up an edit, and no longer, the page objects to leaving", async ({ lab }) => {
  await expect.poll(() => lab.objectsToLeaving()).toBe(false);
  const resume = await lab.stallStorage();
  await lab.click(5, 5);
  await lab.shows(0, 6);
  await lab.playPast(5);
  expect(await lab.objectsToLeaving()).toBe(true);
  await resume();
  await expect.poll(() => lab.objectsToLeaving()).toBe(false);
});

test("edits that slow storage holds up outlive a crash of the worker", async ({ lab, page }) => {
  await lab.stored();
  const resume = await lab.stallStorage();
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.copies = 0;
    addEventListener("message", ({ data }) => {
      self.copies += data.request.calls.filter(({ question }) => question?.type === "boards").length;
    });
  });
  for (const edits of [1, 2]) {
    await lab.click(5, edits);
    await expect.poll(() => worker.evaluate("copies")).toBeGreaterThanOrEqual(edits);
    await lab.shows(0, 5 + edits);
  }
  await lab.settled();
  await worker.evaluate("setTimeout(close), 0");
  await resume();
  await expect(lab.alert).toContainText("Your board is back; the undo history is not.");
  await lab.frames();
  await lab.shows(0, 7);
});

test("without a clipboard, Share and Copy say what to do", async ({ context, site }) => {
  await context.addInitScript("delete Navigator.prototype.clipboard; document.execCommand = () => false");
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
  await lab.stored();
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
  expect(causeOfCrash(trap, full).cause).toBe("memory");
  expect(causeOfCrash(trap, roomy)).toEqual({ cause: "fault", text: "RuntimeError: unreachable" });
  expect(causeOfCrash(new TypeError("no such thing"), full)).toEqual({
    cause: "fault",
    text: "TypeError: no such thing",
  });
});
