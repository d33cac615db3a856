import AxeBuilder from "@axe-core/playwright";
import { expect, GLIDER, PHONE, test } from "./lab.js";

const EATER = "2o$obo$2bo$2b2o!";
const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const at = (x, y, cells) => `#CXRLE Pos=${x},${y}\nx = 0, y = 0, rule = B3/S23\n${cells}`;
const isAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

async function enter(lab, label, text) {
  await lab.field(label).fill(text);
  await lab.keys("Enter");
}

test("an eater stops a gun's stream, through Find placements", async ({ lab, page }) => {
  await lab.open(at(0, 0, GUN));
  await lab.paste(EATER);
  await lab.press("Exact tools");
  await enter(lab, "Top-left cell", "44, 24");
  await lab.press("Find placements");
  const first = page.locator("#placements button").first();
  await expect(first).toContainText("gliders eaten, eater survives");
  await isAccessible(page);
  await first.click();
  await expect(page.locator("#forecast")).toContainText("eater survives");
  await lab.keys("Enter");
  await lab.shows(0, 43);
  await lab.goTo("3000");
  await lab.shows(3000);
  const population = await lab.number("Population");
  await lab.goTo("30000");
  await lab.shows(30000, population);
});

test("two gliders make a block, found by nudging with the preview", async ({ lab, page }) => {
  await lab.open(at(0, 0, GLIDER));
  await lab.paste(GLIDER);
  const [forecast, figures] = [page.locator("#forecast"), page.locator("#figures")];
  await expect(forecast).toBeVisible();
  await lab.keys("x", "b");
  await enter(lab, "Top-left cell", "12, -4");
  const seen = [];
  for (let move = 0; seen.at(-1) !== "Leaves a block"; move++) {
    expect(move, seen.join("; ")).toBeLessThan(60);
    await lab.keys(...(move % 4 === 3 ? [",", ",", ",", "ArrowDown"] : ["."]));
    if (move % 4 === 3) await expect(figures).toContainText(`at 12, ${(move + 1) / 4 - 4}`);
    await lab.frames();
    await expect(forecast).not.toHaveText("Looking ahead…");
    seen.push(await forecast.textContent());
  }
  const withForecast = await lab.picture();
  await page.getByLabel("Generations ahead").selectOption("Off");
  await expect.poll(() => lab.picture()).not.toBe(withForecast);
  await lab.press("Place");
  await lab.goTo("100");
  await lab.shows(100, 4);
  expect(await lab.cells()).toBe("2o$2o!");
});

test("a double click selects an object, which is measured, stepped and pasted in place", async ({ lab, page }) => {
  const figures = page.locator("#figures");
  await lab.open(at(-4, -1, "bo5b2o$2bo4b2o$3o!"));
  await lab.press("Select");
  await page.mouse.move(...(await lab.point(-3, 1)));
  await expect(figures).toHaveText(/^Cell -\d, \d$/);
  await page.mouse.dblclick(...(await lab.point(-3, 1)));
  await expect(figures).toContainText("3 × 3 at -4, -1");
  await lab.keys(".", ".", ".", ".", "b");
  await lab.press("Shrink");
  await expect(figures).toContainText("3 × 3 at -3, 0");
  await lab.shows(0, 9);
  await lab.press("Copy");
  await expect(lab.notice).toContainText("Copied");
  await lab.press("Paste in place", "Xor");
  await expect(figures).toHaveText("3 × 3 at -3, 0 · xor mode");
  await lab.press("Place");
  await lab.shows(0, 4);
  await enter(lab, "Go to a position", "1000 -2000");
  await expect(figures).toContainText("Cell 1000, -2000");
  await enter(lab, "Go to a position", "here");
  await expect(lab.alert).toContainText("is no position");
});

test("labels and the envelope are shown, and labels are saved", async ({ lab, page }) => {
  await lab.usePlainColours();
  await lab.goTo("20");
  await lab.shows(20);
  await lab.settled();
  const plain = await lab.picture();
  await lab.keys("v");
  await expect.poll(() => lab.picture()).not.toBe(plain);
  await lab.keys("v");
  await expect.poll(() => lab.picture()).toBe(plain);

  await lab.keys("s", "b");
  await enter(lab, "New label", "<b>Here</b>");
  const position = lab.field("Position of label 1");
  await enter(lab, "Position of label 1", "0, 0");
  await isAccessible(page);
  await lab.drag([0, 0], [4, 0]);
  await expect(position).toHaveValue(/^[4-6], 0$/);
  expect(`${await lab.download("Save")}`).toMatch(/\[\[ LABEL [-\d. ]+"<b>Here<\/b>" \]\]/);
  await lab.press("Remove label 1");
  await expect(position).toBeHidden();
  await lab.press("Undo");
  await expect(lab.field("Text of label 1")).toHaveValue("<b>Here</b>");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a double tap selects an object", async ({ lab, page }) => {
    await lab.press("Select");
    const [x, y] = await lab.point(0, 0);
    await Promise.all([page.touchscreen.tap(x, y), page.touchscreen.tap(x, y)]);
    await expect(page.locator("#figures")).toContainText("3 × 3");
  });
});

test("a Snark is stamped without its glider, and Find placements says where it reflects one", async ({ lab, page }) => {
  await lab.open(at(0, 0, GLIDER));
  await lab.press("Patterns");
  await lab.press("Stamp Snark");
  await expect(page.getByRole("dialog")).toBeHidden();
  await lab.press("Exact tools");
  await enter(lab, "Top-left cell", "14, 12");
  await page.getByLabel("Wanted outcome").selectOption("reflects");
  await lab.press("Find placements");
  const first = page.locator("#placements button").first();
  await expect(first).toContainText(/^Glider reflected \w+ and \w+, lane -?\d+, timing -?\d+/);
  await first.click();
  await expect(page.locator("#forecast")).toContainText("the reflector survives");
  await lab.keys("Enter");
  await lab.shows(0, 54);
  await expect(page.locator("#forecast")).toContainText("On the board here");
});
