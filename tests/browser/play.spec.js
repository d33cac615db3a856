import { expect, GARDEN, GLIDER, PHONE, test } from "./lab.js";

const EMPTY_TORUS = "x = 0, y = 0, rule = B3/S23:T21,15\n!";

test("opens paused on a named pattern, with every main control in view", async ({ newcomer: lab, page }) => {
  await lab.shows(0, GARDEN);
  await expect(page.locator("#title")).toHaveText(/Glider garden.*Game of Life/);
  expect(await page.locator("button:visible, input:visible, select:visible, a:visible").count()).toBeLessThanOrEqual(
    27,
  );
  for (const name of "Play Step Back Reset Clear Random Undo Redo Fit Patterns Open Save Share Identify Learn Colourful".split(
    " ",
  )) {
    await expect(lab.button(name)).toBeInViewport({ ratio: 1 });
  }
});

test("the first click toggles a cell, and the hint does not come back", async ({ newcomer: lab, page }) => {
  await expect(page.locator("#hint")).toBeVisible();
  await lab.click(0, 0);
  await expect.poll(async () => Math.abs((await lab.number("Population")) - GARDEN)).toBe(1);
  await lab.press("Undo");
  await lab.stored();
  await (await lab.visit()).shows(0, GARDEN);
  await expect(page.locator("#hint")).toBeHidden();
});

test("plays, pauses, steps and resets", async ({ lab }) => {
  await lab.press("Step");
  await lab.shows(1, 6);
  await lab.playPast(5);
  const paused = await lab.pause();
  await lab.press("Step", "Step");
  await lab.shows(paused + 2);
  await lab.press("Reset");
  await lab.shows(0, 5);
});

test("a click toggles a cell and a drag leaves no gaps, also while running", async ({ lab }) => {
  await lab.open(EMPTY_TORUS);
  const dead = await lab.colourAt(2, 1);
  await lab.click(2, 1);
  await lab.shows(0, 1);
  expect(await lab.colourAt(2, 1)).not.toBe(dead);
  await lab.click(2, 1);
  await lab.shows(0, 0);
  await lab.drag([-6, -3], [6, -3]);
  expect(await lab.cells()).toBe("13o!");

  await lab.open("x = 0, y = 0, rule = B/S012345678:T21,15\n!");
  await lab.playPast(1);
  await lab.drag([-6, -3], [6, 2]);
  await lab.click(-8, 5);
  await lab.shows(undefined, 14);
  const generation = await lab.number("Generation");
  await expect.poll(() => lab.number("Generation")).toBeGreaterThan(generation);
});

test("Colourful gives lasting colours, and new ones each time", async ({ lab }) => {
  await lab.open("x = 5, y = 5, rule = B3/S23:T21,15\n2ob2o$2ob2o2$2ob2o$2ob2o!");
  const plain = await lab.picture();
  await lab.press("Colourful");
  await expect(lab.button("Colourful")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => lab.picture()).not.toBe(plain);
  const first = await lab.picture();
  expect(new Set(await Promise.all([-2, -1, 1, 2].map((x) => lab.colourAt(x, 1)))).size).toBeGreaterThan(1);
  await lab.press("Step");
  await lab.shows(1);
  expect(await lab.picture()).toBe(first);
  await lab.press("Colourful");
  await expect.poll(() => lab.picture()).toBe(plain);
  await lab.press("Colourful");
  await expect.poll(async () => [plain, first].includes(await lab.picture())).toBe(false);
});

test("Random follows its density, and Clear empties the board", async ({ lab }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T100,100\n!");
  await lab.press("Random");
  await expect.poll(async () => Math.abs((await lab.number("Population")) - 3500)).toBeLessThan(300);
  await lab.field("Density").fill("80");
  await expect.poll(async () => Math.abs((await lab.number("Population")) - 8000)).toBeLessThan(300);
  await lab.press("Clear");
  await lab.shows(0, 0);
});

test("zooms about the pointer, pans and fits", async ({ lab, page }) => {
  await lab.open(EMPTY_TORUS);
  await lab.click(5, 3);
  await lab.shows(0, 1);
  const [fitted, alive] = [await lab.picture(), await lab.colourAt(5, 3)];
  await page.mouse.wheel(0, -250);
  await expect.poll(() => lab.picture()).not.toBe(fitted);
  expect(await lab.colourAt(5, 3)).toBe(alive);
  await lab.drag([5, 3], [-4, 0], "right");
  await expect.poll(() => lab.colourAt(-4, 0)).toBe(alive);
  await lab.press("Fit");
  await expect.poll(() => lab.picture()).toBe(fitted);
});

test("keys work, and never fire both a shortcut and a control", async ({ lab }) => {
  await lab.keys("Space", "Space", "Backspace");
  await lab.shows(1);
  await lab.button("Step").focus();
  await lab.keys("Space", "Enter");
  await lab.settled();
  await lab.shows(3);
  await lab.keys("+", "+", "-");
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", "15 generations a second");
  await lab.board.focus();
  await lab.keys("Enter");
  await expect(lab.button("Pause")).toBeVisible();
  await lab.keys("Enter", "?");
  await expect(lab.page.getByRole("dialog")).toContainText("Zoom in");
});

test("a paused page asks for no frames and sets no timers", async ({ lab, page }) => {
  await lab.playPast(2);
  await lab.pause();
  await lab.stored();
  const requests = await page.evaluate(async () => {
    let count = 0;
    const wait = new Promise((resolve) => setTimeout(resolve, 700));
    window.requestAnimationFrame = window.setTimeout = Worker.prototype.postMessage = () => count++;
    return wait.then(() => count);
  });
  expect(requests).toBe(0);
});

test("a browser without SIMD gets a plain message", async ({ page, site }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
});

test("jumps to generations typed in any way", async ({ lab }) => {
  await lab.open("b2o$2o$bo!");
  for (const [text, generation] of [
    ["1,000,000", 1e6],
    ["+500", 1000500],
    ["1e9", 1e9],
    ["2^40", 2 ** 40],
    ["1103", 1103],
  ]) {
    await lab.goTo(text);
    await lab.shows(generation, 116);
  }
  await lab.goTo("soon");
  await expect(lab.alert).toContainText("“soon” is no generation");
});

test("a hopeless jump shows progress, and Cancel keeps a finished generation", async ({ lab, page }) => {
  await lab.open("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!");
  await lab.goTo("1e9");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await lab.press("Cancel");
  await expect(lab.button("Cancel")).toBeHidden();
  await lab.settled();
  const reached = await lab.number("Generation");
  expect(reached).toBeGreaterThan(0);
  await lab.press("Step");
  await lab.shows(reached + 1);
  await lab.press("Undo", "Undo");
  await lab.shows(0, 7);
});

test("at the memory limit it stops with a message and keeps the pattern", async ({ lab }) => {
  test.slow();
  await lab.press("Settings");
  await lab.page.getByLabel("Memory limit").selectOption("16");
  await lab.press("Close");
  await lab.open("x = 4, y = 3, rule = B2/S\n2obo$b3o$o!");
  await lab.goTo("1e9");
  await expect(lab.alert).toContainText("memory limit of 16 MB", { timeout: 240_000 });
  expect(await lab.number("Population")).toBeGreaterThan(100_000);
});

test("auto-fit follows a glider at the fastest speed", async ({ lab }) => {
  await lab.open(GLIDER);
  await lab.press("Follow the pattern");
  await lab.field("Speed").press("End");
  await lab.playPast(2 ** 42);
  await lab.pause();
  const colours = await Promise.all([-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => lab.colourAt(x, y))));
  expect(colours.filter((colour) => colour === "26,68,128,255")).toHaveLength(5);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("everything fits, with targets of 44 pixels", async ({ newcomer: lab, page }) => {
    for (const name of ["Play", "Step", "Back", "Colourful", "Patterns", "Share"])
      await expect(lab.button(name)).toBeVisible();
    for (const control of await page.locator("button:visible, input:visible").all()) {
      const { x, y, width, height } = await control.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      expect(x >= 0 && x + width <= 390 && y + height <= 844).toBe(true);
    }
  });

  test("a tap toggles, a drag paints, and a pinch only zooms", async ({ lab }) => {
    await lab.open("o!");
    await lab.touch([[2, 2]]);
    await lab.shows(0, 2);
    await lab.touch([[-4, -3]], [[4, -3]]);
    await lab.shows(0, 11);
    const before = await lab.picture();
    await lab.touch(
      [
        [-1, 4],
        [1, 4],
      ],
      [
        [-3, 4],
        [3, 4],
      ],
    );
    await expect.poll(() => lab.picture()).not.toBe(before);
    await lab.shows(0, 11);
  });
});
