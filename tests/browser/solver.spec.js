import { Universe } from "../../cli/library.js";
import { expect, GLIDER, Lab, PHONE, test } from "./lab.js";

const outcome = ({ page }) => page.locator("#solver-outcome strong");

async function cellsOf(lab) {
  await lab.board.focus();
  await lab.page.evaluate(() => navigator.clipboard.writeText(""));
  await lab.keys("ControlOrMeta+c");
  await expect.poll(() => lab.clipboard()).toContain("!");
  return Universe.parse(await lab.clipboard());
}

const rowsOf = async (lab) => (await cellsOf(lab)).serialize("cells").replace(/^!.*\n/gm, "");

async function write(lab, word) {
  await lab.press("Write");
  await lab.field("Words to write").fill(word);
  await lab.press("Write it");
}

test("a word goes back two generations on the first screen's torus, plays forward to itself, and so does its link", async ({
  newcomer: lab,
  context,
}) => {
  await lab.press("Clear");
  await write(lab, "Maria");
  await expect(lab.button("Place")).toBeVisible();
  await lab.keys("Enter");
  await lab.shows(0, 83);
  const word = await rowsOf(lab);
  await lab.command("earlier board");
  await lab.press("Find it");
  await expect(outcome(lab)).toContainText("Found", { timeout: 60_000 });
  await lab.press("Play it");
  await lab.shows(2);
  await expect(lab.button("Play")).toBeVisible();
  expect(await rowsOf(lab)).toBe(word);

  await lab.press("Share it");
  await expect(lab.notice).toContainText("Link copied");
  const link = await lab.clipboard();
  const friend = await new Lab(await context.newPage()).visit(link);
  await friend.shows(0);
  expect(await rowsOf(friend)).not.toBe(word);
  await friend.press("Play");
  await friend.shows(2);
  await expect(friend.button("Play")).toBeVisible();
  expect(await rowsOf(friend)).toBe(word);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a floating name goes back, its answer floats until Play, and Undo brings the board back", async ({
    newcomer: lab,
  }) => {
    const before = await lab.number("Population");
    await write(lab, "Al");
    await lab.press("More", "Find an earlier board", "1", "Find it");
    await expect(lab.button("Place")).toBeVisible();
    await expect(outcome(lab)).toContainText("Found");
    await lab.shows(0, before);
    await lab.press("Play");
    await lab.shows(1);
    await expect(lab.button("Play")).toBeVisible();
    await lab.press("Close the panel", "Undo", "Undo");
    await lab.shows(0, before);
  });
});

test("a Garden of Eden, none on this grid and a refused rule are told apart", async ({ lab }) => {
  await lab.command("earlier board");
  await lab.press("1");
  for (const [file, words] of [
    ["x = 2, y = 1, rule = B/S0\n2o!", "A Garden of Eden"],
    ["x = 1, y = 1, rule = B3/S23:T2,2\no!", "None on this grid"],
  ]) {
    await lab.open(file);
    await lab.press("Find it");
    await expect(outcome(lab)).toHaveText(words);
  }
  await lab.open("x = 2, y = 1, rule = /2/3\n2A!");
  await lab.press("Find it");
  await expect(lab.alert).toContainText("Brian’s Brain has 3 states");
  await lab.open("x = 900, y = 900\no899$899bo!");
  await lab.press("Find it");
  await expect(lab.alert).toContainText("the limit is 50,000 cells");
});

test("painted cells are completed, leave the board alone, are undone, and survive a reload", async ({ lab }) => {
  await lab.command("solve");
  await expect(lab.field("Box width")).toHaveValue("10");
  await lab.drag([-2, 3], [1, 3]);
  await lab.click(0, -7);
  await expect(lab.field("Box height")).not.toHaveValue("10");
  await lab.press("Undo");
  await expect(lab.field("Box height")).toHaveValue("10");
  await lab.page.getByLabel("Symmetry").selectOption("C2");
  await lab.shows(0, 5);
  await lab.stored();

  await lab.visit();
  await lab.command("solve");
  await expect(lab.page.getByLabel("Symmetry")).toHaveValue("C2");
  await lab.press("Solve it");
  await expect(outcome(lab)).toContainText("Found");
  await lab.shows(0, 5);
  await lab.press("Open as a new board");
  const answer = await cellsOf(lab);
  expect([answer.identify().kind, answer.serialize("cells")]).toEqual(["still life", expect.stringContaining("OOOO")]);
});

test("an example's ship flies as asked, none is proved in a small box, and a hard search gives up at Stop", async ({
  lab,
}) => {
  await lab.open(GLIDER);
  await lab.command("solve");
  await lab.press("A c/3 ship");
  await expect(outcome(lab)).toContainText("Found");
  await lab.press("Open as a new board");
  expect((await cellsOf(lab)).identify()).toMatchObject({ kind: "spaceship", period: 3, dx: 0, dy: -1 });

  await lab.field("Box width").selectText();
  await lab.keys("6", "Tab", "1", "0", "Tab");
  await expect(lab.field("Box height")).toHaveValue("10");
  await lab.press("Solve it");
  await expect(outcome(lab)).toHaveText("None in this box");

  for (const [label, value] of [
    ["Period", "19"],
    ["Box width", "30"],
    ["Box height", "30"],
  ])
    await lab.field(label).fill(value);
  await lab.press("Solve it", "Step");
  await lab.shows(1);
  await lab.press("Stop");
  await expect(outcome(lab)).toHaveText("Gave up");
  await expect.poll(() => lab.page.workers().length).toBe(1);
});
