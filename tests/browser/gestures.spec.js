// One gesture does one thing, and no message claims more than happened.
import { expect, GLIDER, PHONE, test } from "./lab.js";

/** The second half comes as late as a person's does, when what the first did is on the screen. */
async function doubleClick(page, control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(100);
  }
}

test("the second half of a double click does nothing to what appears beneath", async ({ lab, page }) => {
  await lab.press("Patterns");
  await doubleClick(page, lab.button("Close"));
  await lab.settled();
  await lab.shows(0, 5);
  await lab.paste(GLIDER);
  await expect(lab.button("Place")).toBeVisible();
  await doubleClick(page, lab.button("Place"));
  await lab.settled();
  await lab.press("Undo");
  await lab.shows(0, 5);
  await lab.press("Patterns");
  await doubleClick(page, lab.button(/^Gosper glider gun/));
  await lab.settled();
  await lab.shows(0, 36);
});

test("a double click removes one label, and steps twice", async ({ lab, page }) => {
  await lab.open(`#C [[ LABEL 0 0 8 "a" LABEL 0 5 8 "b" LABEL 0 9 8 "c" ]]\n${GLIDER}`);
  await lab.keys("b");
  await doubleClick(page, lab.button("Remove label 1"));
  await doubleClick(page, lab.button("Step"));
  await lab.shows(2);
  await expect(lab.field("Text of label 1")).toHaveValue("b");
});

test("Enter on a summary opens it, and does not play", async ({ lab, page }) => {
  await lab.press("Rule");
  await page.locator("summary").press("Enter");
  await expect(lab.button("Write a rule")).toBeVisible();
  await expect(lab.button("Play")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap or a double tap on any challenge only opens it", async ({ lab, page }) => {
    for (let index = 0; index < 6; index++) {
      await lab.press("Learn");
      const card = page.locator("#challenges button").nth(index);
      await card.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await card.boundingBox();
      for (let tap = 0; tap <= index % 2; tap++) await page.touchscreen.tap(x + width * 0.7, y + height * 0.8);
      await expect(page.locator("#lesson h2")).toContainText(`${index + 1} of 6`);
      await lab.settled();
      await expect(lab.button("Undo")).toBeDisabled();
      await lab.press("Back to my board");
    }
    await lab.shows(0, 5);
  });

  test("the memory limit suits a phone", async ({ lab, page }) => {
    await lab.press("Settings");
    await expect(page.locator("#memory")).toHaveValue("256");
  });
});

test("Share says what a link leaves out", async ({ lab }) => {
  const noise = Array.from({ length: 4000 }, (_, index) => Math.sin(index).toString(36).slice(3, 11)).join("\n#C ");
  await lab.open(`#C ${noise}\nx = 3, y = 3\n${GLIDER}`);
  expect(`${await lab.download("Share", "Save it all as a file")}`).toContain(noise.slice(-20));
});

test("a rule that would erase cells asks first", async ({ lab, page }) => {
  await lab.open("x = 4, y = 1, rule = WireWorld\nA3C!");
  await lab.press("Rule", "Life", "Use my cells");
  await expect(page.getByRole("dialog")).toContainText("3 cells would be erased");
  await lab.press("Change the rule");
  await lab.shows(0, 1);
});

test("pasted cells that name no rule take the board's, and Paste takes an image", async ({ lab, page }) => {
  for (const [rule, cells] of [
    ["HighLife", GLIDER],
    ["WireWorld", "AB$3C!"],
  ]) {
    await lab.open(`x = 0, y = 0, rule = ${rule}\n!`);
    await lab.paste(cells);
    await lab.shows(0, 5);
    await expect(lab.setting).toContainText(rule);
  }
  await lab.press("Select", "All", "Copy");
  await expect(lab.notice).toContainText("Copied");
  await page.evaluate(async () => {
    const image = await (await fetch("icon-192.png")).blob();
    await navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
  });
  await lab.press("Paste");
  await expect(lab.button("Use these cells")).toBeVisible();
});

test("after Reset, a drawing that was made on the way can be had back", async ({ lab }) => {
  await lab.press("Step", "Step");
  await lab.drag([5, 5], [7, 5]);
  await lab.shows(2, 10);
  await lab.press("Step", "Reset");
  await lab.shows(0, 5);
  await lab.press("Back to my last drawing");
  await lab.shows(2, 10);
});

test("hexagons are drawn where the canvas has no reset", async ({ newcomer: lab, page }) => {
  await page.evaluate("delete CanvasRenderingContext2D.prototype.reset");
  await lab.open("x = 3, y = 3, rule = B2o/S2m34H\n2o$obo$b2o!");
  const before = await lab.picture();
  await lab.press("Step");
  await expect.poll(() => lab.picture()).not.toBe(before);
});

test("a double click on a switch or on Random acts once, and a notice stays out of the next dialog", async ({
  lab,
  page,
}) => {
  await doubleClick(page, lab.button("Random"));
  await lab.press("Undo");
  await lab.shows(0, 5);
  await lab.press("Rule", "Change");
  await doubleClick(page, lab.button("Born with 6"));
  await expect(lab.setting).toContainText("HighLife");
  await lab.download("Save");
  await lab.press("More");
  await expect(lab.notice).toBeEmpty({ timeout: 1000 });
});
