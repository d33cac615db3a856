import { expect, GLIDER, Lab, PHONE, test } from "./lab.js";

test("from a forum post to a link in a clean profile", async ({ lab, browser }) => {
  await lab.press("Clear");
  await lab.shows(0, 0);
  await lab.paste("Nice one, Sam!\n[code]x = 9, y = 3, rule = B3/S23\nbo5b2o$2bo4b2o$3o![/code]\nSee you.");
  await lab.shows(0, 9);
  await lab.press("Select");
  await lab.drag([-4, -1], [-2, 1]);
  await lab.press("Rotate", "Move");
  await lab.click(-6, 4);
  await lab.press("Done");
  const placed = "10b2o$10b2o3$o$obo$2o!";
  expect(await lab.cells()).toBe(placed);
  await lab.playPast(4);
  const paused = await lab.pause();
  await lab.press("Back");
  await lab.shows(paused - 1);
  await lab.press("Undo");
  await lab.shows(paused);
  const cells = await lab.cells();
  await lab.stored();
  await lab.visit();
  await lab.shows(paused, 9);
  await lab.press("Colourful", "Share");
  await expect(lab.notice).toContainText("Link copied");
  expect(await lab.clipboard()).toBe(lab.page.url());

  const visitor = await new Lab(await (await browser.newContext()).newPage()).visit(await lab.clipboard());
  await visitor.shows(paused, 9);
  await expect.poll(() => visitor.picture()).toBe(await lab.picture());
  expect(await visitor.cells()).toBe(cells);
  await visitor.page.context().close();
  await lab.press("Reset");
  expect(await lab.cells()).toBe(placed);
});

test("each selection tool does its job, and Undo takes it back", async ({ lab }) => {
  await lab.open("3o3bo$o!");
  await lab.press("Select");
  await lab.drag([-3, -0.5], [-1, 0.5]);
  for (const [tool, cells] of [
    ["Flip left–right", "3o3bo$2bo!"],
    ["Flip top–bottom", "o5bo$3o!"],
    ["Invert", "5bo$2o!"],
    ["Crop", "3o$o!"],
    ["Delete", "o!"],
    ["Cut", "o!"],
  ]) {
    await lab.press(tool);
    await expect.poll(() => lab.cells()).toBe(cells);
    await lab.press("Undo");
  }
  expect(await lab.clipboard()).toBe("x = 3, y = 2, rule = B3/S23\n3o$o!\n");
  await lab.drag([-2, -0.5], [-2, 2.5]);
  expect(await lab.cells()).toBe("6bo3$3o$o!");
  await lab.press("Undo", "Redo", "Done");
  await lab.drag([5, 4], [14, 8]);
  await lab.press("Fill");
  await expect.poll(() => lab.number("Population")).toBeGreaterThan(7);
});

test("a paste floats until it is placed, discarded or opened", async ({ lab }) => {
  await lab.paste(`x = 3, y = 3, rule = B36/S23\n${GLIDER}`);
  await expect(lab.notice).toContainText("is for the rule B36/S23");
  await lab.shows(0, 5);
  await lab.click(8, 5);
  await lab.shows(0, 10);
  await lab.paste("3o!");
  await lab.press("Discard");
  await lab.paste("4o!");
  await lab.press("Open as a new board");
  await lab.shows(0, 4);
});

test("all editing works from the keyboard, and is announced", async ({ lab, page }) => {
  const spoken = page.locator("#spoken-board");
  await lab.open("o!");
  await lab.keys("c", "ArrowRight", "t", "ArrowRight", "t", "ArrowDown", "t");
  await expect(spoken).toHaveText("Cell 2, 1: alive.");
  await lab.keys("Shift+ArrowUp", "Shift+ArrowLeft", "Shift+ArrowLeft");
  await expect(spoken).toContainText("3 by 2 cells selected");
  await lab.keys("x", "ControlOrMeta+c");
  await expect.poll(() => lab.clipboard()).toContain("3o$o!");
  await lab.keys("m", "ArrowDown", "ArrowDown", "ArrowDown");
  await expect(spoken).toContainText("floating");
  await lab.keys("Enter", "ControlOrMeta+v");
  await expect(lab.button("Open as a new board")).toBeVisible();
  await lab.keys(">", "Enter");
  await lab.shows(0, 8);
  await lab.keys("ControlOrMeta+a", "Delete");
  await lab.shows(0, 0);
  await lab.keys("ControlOrMeta+z");
  await lab.shows(0, 8);
});

test("the gallery searches, opens and stamps", async ({ lab, page }) => {
  await lab.press("Patterns");
  await expect.poll(() => page.locator("#classics li:visible").count()).toBeGreaterThanOrEqual(150);
  await lab.field("Search").fill("period 3 conway");
  await expect(page.locator("#classics li:visible")).toHaveText([/Pulsar.*John Conway, 1970/]);
  await lab.press(/^Pulsar/);
  await lab.shows(0, 48);
  await lab.press("Patterns");
  await lab.field("Search").fill("block");
  await lab.press("Stamp Block");
  await expect(page.getByRole("dialog")).toBeHidden();
  await lab.frames();
  await lab.click(12, 0);
  await lab.shows(0, 52);
  await lab.click(-12, 0);
  await lab.press("Done");
  await lab.shows(0, 56);
});

test("My patterns keeps, renames and deletes", async ({ lab, page }) => {
  await lab.press("Step", "Keep");
  await expect(page.locator("#keep .thumbnail")).toHaveAttribute("width");
  await lab.field("Name for this pattern").fill("<i>Mine</i>");
  await lab.press("Keep it", "Show it", "Rename <i>Mine</i>");
  await lab.field("New name").fill("Ours");
  await lab.keys("Enter");
  await expect(lab.button("Delete Ours")).toBeVisible();
  await lab.press("Close", "Clear");
  await lab.stored();
  await lab.visit();
  await lab.press("Patterns", /^Ours/);
  await lab.shows(1, 6);
  await lab.press("Reset");
  await lab.shows(0, 5);
  await expect(page.locator("#name")).toHaveText("Ours");
  await lab.press("Patterns", "Delete Ours", "Delete it");
  await expect(lab.field("Search")).toBeVisible();
  await expect(page.locator("#my-patterns li")).toHaveCount(0);
});

test("the timeline plots the population and scrubs both ways", async ({ lab, page }) => {
  await lab.open("b2o$2o$bo!");
  await lab.press("Timeline", "Step", "Step", "Step");
  await expect(page.locator("#plot-peak")).toHaveText("Highest seen: 9 cells");
  const linear = await page.locator("#plot-line").getAttribute("d");
  await lab.field("Log scale").check();
  await expect(page.locator("#plot-line")).not.toHaveAttribute("d", linear);
  await lab.goTo("2000");
  await lab.shows(2000);
  await expect(page.locator("#plot-peak")).toHaveText("Highest seen: 319 cells");
  await expect(page.locator("#plot-gaps")).toHaveAttribute("d", "");
  for (const [generation, population] of [
    [1102, 118],
    [2, 7],
    [1500, 116],
  ]) {
    await lab.field("Timeline position").fill(`${generation}`);
    await lab.shows(generation, population);
  }
  await page.locator("#plot").click({ position: { x: 0, y: 30 } });
  await expect.poll(() => lab.number("Generation")).toBeLessThan(10);
});

test("the arrow keys move along a very long timeline, both ways", async ({ lab }) => {
  await lab.open(GLIDER);
  await lab.goTo("1234567891");
  await lab.shows(1234567891);
  await lab.press("Timeline");
  await lab.field("Timeline position").press("Home");
  await lab.shows(0);
  for (const [key, generation] of [
    ["ArrowRight", 1235],
    ["ArrowRight", 2470],
    ["ArrowRight", 3704],
    ["ArrowLeft", 2470],
  ]) {
    await lab.keys(key);
    await lab.shows(generation);
  }
});

test("Reset keeps the rule, says which edits it drops, and can start from here", async ({ lab }) => {
  await lab.open("x = 3, y = 1, rule = B3/S23:T21,15\n3o!");
  await lab.press("Step", "Step");
  await lab.drag([-6, 4], [-4, 4]);
  await lab.press("Rule", "HighLife", "With my cells", "Close the panel", "Reset");
  await lab.shows(0, 3);
  await expect(lab.setting).toHaveText("HighLife · 21×15 wrap-around grid");
  await expect(lab.notice).toContainText("without your later edits");
  await lab.press("Back to my last drawing");
  await lab.shows(2, 6);
  await lab.press("Start from here", "Step", "Reset");
  await lab.shows(2, 6);
});

test("Copy, Clear and Paste keep the torus", async ({ lab }) => {
  const setting = await lab.setting.textContent();
  await lab.keys("ControlOrMeta+a", "ControlOrMeta+c");
  await expect(lab.notice).toContainText("Copied");
  await lab.press("Clear");
  await lab.keys("ControlOrMeta+v");
  await lab.shows(0, 5);
  await expect(lab.setting).toHaveText(setting);
});

test("lines, mirrors and text draw", async ({ lab, page }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T41,15\n!");
  await lab.press("Draw", "Line", "Mirror left–right");
  await lab.drag([2, 0], [4, 2]);
  expect(await lab.cells()).toBe("2bo3bo$bo5bo$o7bo!");
  await lab.press("Clear", "Write");
  await page.keyboard.type("Zoe\n");
  await lab.press("Place");
  await lab.shows(0, 15 + 16 + 18);
  await lab.playPast(2);
});

test("a floating pattern comes into view, and does not follow the mouse to Place", async ({ lab, page }) => {
  await lab.open("o!");
  await lab.click(1, 0);
  for (let pans = 0; pans < 2; pans++) await lab.drag([15, 0], [-15, 0], "right");
  await lab.paste("3o$3o$3o!");
  await expect(lab.button("Place")).toBeVisible();
  const { x, y } = await lab.button("Place").boundingBox();
  await page.mouse.move(x + 20, y + 20, { steps: 20 });
  await lab.press("Place");
  await lab.shows(0, 11);
  expect(await lab.colourAt(0, 0)).not.toBe(await lab.colourAt(5, 5));
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("selects, copies, pastes, drags and places", async ({ lab }) => {
    await lab.open("3o!");
    await lab.press("Select");
    await lab.touch([[-1, 0]], [[1, 0]]);
    await lab.press("Copy");
    await expect(lab.notice).toContainText("Copied");
    await lab.press("Paste", "Rotate");
    await lab.touch([[4, -2]], [[4, -4]]);
    await lab.shows(0, 3);
    await lab.press("Place");
    expect(await lab.cells()).toBe("5bo$5bo$5bo3$3o!");
  });
});
