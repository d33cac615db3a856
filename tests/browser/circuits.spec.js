import { expect, Lab, PHONE, test } from "./lab.js";

const flip = (page, name) => page.locator("#console").getByRole("switch", { name, exact: true }).click();
const outputs = (page) => page.locator("#truth-table td.output");

async function build(lab, formula) {
  await lab.command("Circuits");
  await lab.field("Formula").fill(formula);
  await lab.keys("Enter");
}

test("a formula becomes a circuit whose switches work after a reload and through a link", async ({
  lab,
  page,
  browser,
}) => {
  await build(lab, "a and or b");
  await expect(lab.alert.locator("mark")).toHaveText("or");
  await expect(page.locator("#name")).toHaveText("R-pentomino");
  await lab.field("Formula").fill("a and not b");
  await lab.press("Build");
  await expect(outputs(page)).toHaveText(["0", "?", "?", "?"]);
  await page.locator("#pins").getByRole("switch", { name: "a" }).click();
  await expect(outputs(page)).toHaveText(["0", "?", "1", "?"]);
  await expect(page.locator("#pins .lamp")).toHaveAccessibleName("out: 1");

  await lab.pause();
  await lab.stored();
  await lab.visit();
  await lab.press("Share");
  await expect(lab.notice).toContainText("Link copied");
  const friend = await new Lab(await browser.newPage()).visit(await lab.clipboard());
  for (const one of [lab, friend]) {
    await expect(one.page.locator("#pins .lamp")).toHaveAccessibleName("out: 1");
    await flip(one.page, "b");
    await one.press("Skip ahead");
    await expect(one.page.locator("#answer")).toHaveText("out = 0");
  }
  await friend.page.close();
});

test("the gallery leads to the adder, which shows its sum, and to LifeWiki", async ({ lab, page }) => {
  await lab.press("Patterns");
  await lab.field("Search").fill("turing & co");
  await expect(page.locator("#elsewhere a")).toHaveAttribute("href", /conwaylife\.com.*\?search=turing\+%26\+co$/);
  await expect(page.locator("#elsewhere")).toContainText("drop it");
  await lab.field("Search").fill("garden");
  await expect(lab.button("Glider garden")).toBeVisible();
  await expect(page.locator("#elsewhere")).toBeHidden();
  await lab.field("Search").fill("adder");
  await lab.press("Circuits", "2-bit adder");
  for (const digit of ["a2", "a1", "b2"]) await flip(page, digit);
  await lab.press("Skip ahead");
  await expect(page.locator("#answer")).toHaveText("3 + 2 = 5");
});

test("a large pattern opens faster, and the next small one does not", async ({ lab }) => {
  await lab.open("3o8000$3o!");
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", /jumps of 64/);
  await lab.open("3o!");
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", /^10 generations/);
});

test("a link opens a lesson, and leaves the visitor's board waiting", async ({ lab, page, site }) => {
  await lab.press("Learn", /^Build NOT/, "Copy a link to this lesson");
  await expect.poll(() => lab.clipboard()).toBe(`${site}?lesson=build-not`);
  await lab.press("Back to my board");
  await lab.visit(await lab.clipboard());
  await expect(page.locator("#lesson h2")).toContainText("Build NOT");
  await lab.press("Next");
  await expect(page.locator("#lesson h2")).toContainText("Build AND");
  await lab.visit();
  await expect(page.locator("#lesson h2")).toContainText("Build AND");
  await lab.press("Back to my board");
  await expect(page.locator("#name")).toHaveText("R-pentomino");
  await lab.visit(`${site}?lesson=knitting`);
  await expect(lab.alert).toContainText("not here");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the whole course can be taken, and ends with a closing word", async ({ newcomer: lab, page }) => {
    const feedback = page.locator("#feedback");
    const at = (title) => expect(page.locator("#lesson h2")).toContainText(title);
    const goOnTo = async (title) => {
      await expect(feedback).toHaveClass("solved");
      await lab.press("Next");
      await at(title);
    };
    await lab.press("Learn", /^A glider is a signal/);
    await page.locator("#pins").getByRole("switch").tap();
    await lab.press("Play");
    await goOnTo("Two gliders cancel");
    await lab.press("Glider 1");
    await expect(feedback).toContainText("miss");
    await lab.press("Start again", "Glider 2");
    await goOnTo("Stop a stream");
    await lab.press("Eater 1");
    await goOnTo("Build NOT");
    await lab.press("Gun 1");
    await expect(feedback).toContainText("With a = 0, the lamp is dark");
    await lab.press("Undo", "Gun 3");
    await goOnTo("Build AND");
    await lab.press("Gun 1");
    await expect(feedback).toContainText("stray gliders");
    await lab.press("Eater 1");
    await goOnTo("Mend a broken gate");
    await lab.press("Eater 2");
    await goOnTo("Add one and one");
    await expect(page.locator(".closing-word")).toBeHidden();
    for (const input of ["a", "b"]) await flip(page, input);
    await lab.press("Skip ahead");
    await expect(page.locator("#answer")).toHaveText("1 + 1 = 2");
    await goOnTo("Why Life is a computer");
    await expect(page.locator(".closing-word")).toContainText("whole course");
    await lab.press("Build your own");
    await expect(lab.field("Formula")).toBeVisible();
  });
});
