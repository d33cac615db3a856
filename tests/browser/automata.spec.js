// The rule families beyond Life, and the visitor's own rule files.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, Lab, test } from "./lab.js";

const DRIFT = `@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
1,0,0,2
0,2,0,1
@NAMES
1 <b>head</b>
2 tail
@COLORS
1 255 1 2
`;
const DRIFTER = "x = 1, y = 1, rule = Drift\nA!";

test("marks are kept through drawing, running, undo, a reload and a link", async ({ lab, page, context }) => {
  await expect(lab.field("Draw in state")).toBeHidden();
  await lab.open("x = 3, y = 1, rule = LifeHistory\nACE!");
  await lab.press("Step");
  await lab.shows(1, 5);
  const before = await lab.cells();
  expect(before).toBe(".A$BCD$.A!");
  await lab.field("Boundary").check();
  await lab.click(-4, 3);
  expect(await lab.cells()).toContain("F");
  await lab.press("Undo", "Share");
  await expect(lab.notice).toContainText(/link/i);
  const visitor = await new Lab(await context.newPage()).visit(await lab.clipboard());
  expect(await visitor.cells()).toBe(before);
  await page.bringToFront();
  await lab.visit();
  expect(await lab.cells()).toBe(before);
});

test("a pattern waits for its rule file, which is kept and travels with it", async ({ lab, browser }) => {
  await lab.choose(DRIFTER);
  await expect(lab.alert).toContainText("Drift.rule");
  await lab.choose(DRIFT, "Drift.rule");
  await expect(lab.setting).toContainText("Drift");
  await expect(lab.field("<b>head</b>")).toBeChecked();
  await expect.poll(() => lab.pixelsOf(0xff0102)).toBeGreaterThan(100);
  await lab.visit();
  await lab.open(DRIFTER);
  await lab.press("Step", "Step", "Share");
  await expect(lab.notice).toContainText(/link/i);
  const stranger = await new Lab(await browser.newPage()).visit(await lab.clipboard());
  await stranger.press("Step");
  expect(`${await stranger.download("Save")}`).toMatch(/\nBA!\s+@RULE Drift/);
  await stranger.page.close();
});

test("a folder of rules is added, and one can be used and deleted", async ({ lab, page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const files = { "Drift.rule": DRIFT, "Old.table": DRIFT.split("@TABLE")[1].split("@NAMES")[0], "notes.txt": "" };
  for (const [name, text] of Object.entries(files)) writeFileSync(`${outputDir}/${name}`, text);
  await lab.press("Rule");
  await page.getByText("Rule files").press("Enter");
  const choosing = page.waitForEvent("filechooser");
  await lab.press("Add a folder");
  await (await choosing).setFiles(outputDir);
  await expect(lab.notice).toContainText("2 rule files");
  await lab.field("Your rules").selectOption("Old");
  await lab.press("Use this rule", "Delete it", "Delete the rule");
  await expect(lab.field("Your rules")).toHaveText("Drift");
  await expect(lab.setting).toContainText("Old");
});

test("a rule's text is edited, with a mistake shown by its line", async ({ lab, page }) => {
  await lab.open(`${DRIFTER}\n${DRIFT}`);
  await lab.press("Rule", "Edit the rule’s text");
  const text = lab.field("The rule’s text");
  await expect(text).toHaveValue(DRIFT);
  await text.fill(DRIFT.replace("1,0,0,2", "1,0,0,7"));
  await lab.press("Keep and use");
  await expect(page.locator("#rule-mistake")).toContainText("Line 6");
  expect(await text.evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd))).toBe("1,0,0,7");
  await lab.press("Close", "Edit the rule’s text");
  await expect(text).toHaveValue(/1,0,0,7/);
  await text.fill(DRIFT.replace("1,0,0,2", "1,0,0,0"));
  await lab.press("Keep and use");
  await expect(text).toBeHidden();
  await lab.press("Step");
  await lab.shows(1, 0);
  await lab.press("Undo", "Undo", "Step");
  await lab.shows(1, 1);
});

test("a hexagon is drawn where it is clicked", async ({ lab }) => {
  await lab.open("x = 1, y = 1, rule = B2/S34H\no!");
  await lab.usePlainColours();
  const alive = await lab.colourAt(0, 0);
  for (const [index, place] of [
    [-4, 5],
    [6.5, -6],
  ].entries()) {
    expect(await lab.colourAt(...place)).not.toBe(alive);
    await lab.click(...place);
    await lab.shows(0, index + 2);
    await expect.poll(() => lab.colourAt(...place)).toBe(alive);
  }
});

test("Larger than Life is identified, and says what does not apply", async ({ lab, page }) => {
  await lab.open("x = 5, y = 5, rule = R2,C0,S6-9,B7-8\n2bo$bob2o$o2b2o$bob2o$2bo!");
  await lab.press("Explain", "Identify");
  await expect(page.locator("#sentence")).toContainText("does not apply");
  await expect(page.locator("#dock")).toContainText(/c\/5 orthogonal.*1 × Small bug/is);
});

test("a grid can be endless one way", async ({ lab }) => {
  await lab.press("Grid");
  await lab.field("Width").fill("0");
  await lab.press("Apply");
  await expect(lab.setting).toContainText("∞×");
  await lab.press("Random");
  await expect.poll(() => lab.number("Population")).toBeGreaterThan(50);
});
