import { Universe } from "../../cli/library.js";
import { expect, GLIDER, PHONE, test } from "./lab.js";

const tile = (lab, name) => lab.button(name).locator("canvas");
const pictureOf = (canvas) => canvas.evaluate((element) => element.toDataURL());

async function expectToMove(canvas) {
  await expect(canvas).not.toHaveAttribute("width", "1");
  const before = await pictureOf(canvas);
  await expect.poll(() => pictureOf(canvas)).not.toBe(before);
}

test("a preset moves, opens on its own start, and asks only once there is work on the board", async ({
  newcomer: lab,
}) => {
  await lab.press("Rule");
  await expectToMove(tile(lab, "Rule 30"));
  await expect(tile(lab, "Nobili32")).toHaveAttribute("width", "1");
  await lab.press("Rule 30", "Pause", "Reset");
  await lab.shows(0, 1);
  await lab.click(0, 0);
  await lab.press("Maze", "With my cells");
  await expect(lab.field("Rule")).toHaveValue("B3/S12345");
  await lab.shows(0, 2);
  await lab.press("QuadLife", "With its own start");
  await expect(lab.setting).toContainText("QuadLife");
  await lab.press("Undo");
  await expect((await lab.earlierBoards()).first()).toBeVisible();
});

test.describe("on a phone, under reduced motion", () => {
  test.use({ ...PHONE, contextOptions: { reducedMotion: "reduce" } });

  test("presets show without scrolling and stand still, and so does a surprise", async ({ newcomer: lab }) => {
    await lab.press("Rule");
    await expect(tile(lab, "Life").locator("..")).toBeInViewport({ ratio: 0.95 });
    await expect(tile(lab, "Life")).not.toHaveAttribute("width", "1");
    const before = await pictureOf(tile(lab, "Life"));
    await lab.press("Surprise me");
    await expect(lab.page.locator("#name")).toHaveText("Surprise 1");
    await lab.settled();
    await lab.shows(0);
    expect(await pictureOf(tile(lab, "Life"))).toBe(before);
  });
});

test("from the keyboard, a surprise is left, found again, and kept under a name that a reload and a backup keep", async ({
  newcomer: lab,
  page,
}) => {
  await lab.command("surprise");
  await lab.button("Surprise me").focus();
  await lab.keys("Enter");
  await expect(page.locator("#name")).toHaveText("Surprise 1");
  const first = await lab.field("Rule").inputValue();
  await lab.keys("Enter");
  await expect(page.locator("#name")).toHaveText("Surprise 2");
  await lab.keys("Tab", "Enter");
  await expect(lab.field("Rule")).toHaveValue(first);
  await lab.press("Pause", "Card");
  await lab.field("A name for this rule").fill("<b>Mine</b>");
  await lab.keys("Enter");
  await expect(lab.notice).toContainText("is kept");

  await lab.visit();
  const backup = page.waitForEvent("download");
  await lab.command("back up");
  await lab.press("Rule", "Card", "Forget", "Forget it", "Worlds");
  await expect(lab.button("<b>Mine</b>")).toBeHidden();
  await lab.chooseFiles(await (await backup).path());
  await expect(page.getByText("1 named rule")).toBeVisible();
  await lab.keys("Escape");
  await lab.press("Life", "<b>Mine</b>");
  await expect(lab.field("Rule")).toHaveValue(first);
});

test("each shape's button switches the arrangement that it pictures, and the text and the controls follow each other", async ({
  lab,
  page,
}) => {
  await lab.press("Rule", "Change");
  await lab.field("Rule").fill("B/S");
  await lab.keys("Enter");
  await page.getByText("Shapes for birth").click();
  await page.getByText("5 neighbours").first().click();
  for (const letter of "aceijknqry") {
    const button = lab.button(`Born with 5${letter}`);
    await button.click();
    await expect(lab.field("Rule")).toHaveValue(`B5${letter}/S`);
    await expect(lab.button("Born with 5")).toHaveAttribute("aria-pressed", "mixed");
    const cells = await button
      .locator(".alive")
      .evaluateAll((all) => all.map(({ x, y }) => [x, y].map((at) => Math.round(at.baseVal.value + 0.4))));
    const picture = Universe.infinite(`B5${letter}/S`);
    for (const [x, y] of cells) picture.set(x, y, 1);
    picture.tick();
    expect([cells.length, picture.get(0, 0)]).toEqual([5, 1]);
    await lab.board.focus();
    await lab.keys("ControlOrMeta+z");
  }
  await lab.field("Rule").fill("Bosco's rule");
  await lab.keys("Enter");
  await lab.field("Born with at most").fill("44");
  await lab.keys("Enter");
  await page.getByLabel("States:").fill("3");
  await lab.keys("Enter");
  await expect(lab.field("Rule")).toHaveValue("R5,C3,M1,S34..58,B34..44,NM");
  await lab.fillAtOnce({ "Born with at least": "33", "Survives with at most": "57" });
  await expect(lab.field("Rule")).toHaveValue("R5,C3,M1,S34..57,B33..44,NM");
});

test("nearby rules play the same cells, keep a selected glider flying, and the card's ship can be stamped", async ({
  lab,
  page,
}) => {
  await lab.open(GLIDER);
  await lab.press("Rule", "Nearby");
  await expectToMove(tile(lab, /^\+B2:/));
  await lab.board.focus();
  await lab.keys("ControlOrMeta+a");
  await lab.field("Only where it still works").check();
  await expect(lab.button(/^\+B2:/)).toBeHidden();
  await lab.press(/^\+B6:/);
  await expect(lab.field("Rule")).toHaveValue("B36/S23");
  await lab.press("Done", "Card");
  await expect(page.locator("#card-fates")).toContainText("settle");
  await lab.press(/^Glider 5 cells, c\/4/);
  await lab.click(6, 6);
  await lab.shows(0, 10);
});
