import { expect, GLIDER, PHONE, test } from "./lab.js";

test("Explain marks the cells and says why", async ({ lab, page }) => {
  await lab.open("bo$3o$bo!");
  const plain = await lab.picture();
  await lab.press("Explain");
  await expect.poll(() => lab.picture()).not.toBe(plain);
  await page.mouse.move(...(await lab.point(0, 0)));
  await expect(page.locator("#sentence")).toHaveText("Alive with 4 neighbours: dies of overcrowding.");
  await page.mouse.move(...(await lab.point(1, 1)));
  await expect(page.locator("#sentence")).toHaveText("Dead with 3 neighbours: is born.");
  await lab.keys("[", "[", "[");
  await expect(page.locator("#sentence")).toContainText("Zoom in");
});

test("the tour teaches on the board, and gives the visitor's own back", async ({ lab, page }) => {
  await lab.press("Step", "Help", "Take the short tour");
  for (const [title, before, after] of [
    ["Loneliness", 2, 0],
    ["Survival", 4, 4],
    ["Overcrowding", 5, 8],
    ["Birth", 3, 3],
  ]) {
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await lab.shows(0, before);
    await lab.press("Show me");
    await lab.shows(1, after);
    await lab.press("Next");
  }
  await lab.press("Finish");
  await lab.shows(1, 6);
  await expect(page.locator("#legend")).toBeHidden();
  await lab.press("Undo");
  await lab.shows(0, 5);
});

test("Identify names the board, the selection, or each object", async ({ lab, page }) => {
  const result = page.locator("#objects");
  await lab.open("bo2bo$o$o3bo$4o!");
  await lab.press("Identify");
  await expect(result).toContainText(/Lightweight spaceship.*c\/2 orthogonal, period 4, heading left/s);
  await lab.open("bo$2bo3b3o$3o!");
  await lab.press("Identify");
  await expect(result).toContainText(/1 × Glider.*c\/4 diagonal/);
  await expect(result).toContainText(/1 × Blinker.*period 2/);
  await lab.press("Select");
  await lab.drag([1, -1], [5, 1]);
  await lab.press("Identify");
  await expect(page.locator("#verdict")).toHaveText("Blinker");
  await lab.open("6bo$2o$bo3b3o!");
  await lab.press("Identify");
  await expect(result).toContainText(/Dies out.*after 130 generations/s);
});

test("Run until settled gives the R-pentomino's census, and lights up a kind", async ({ lab, page }) => {
  await lab.open("b2o$2o$bo!");
  await lab.press("Identify", "Run until settled");
  await expect(page.locator("#verdict")).toHaveText("Settled at generation 1,103");
  await lab.shows(1103, 116);
  const counts = await page.locator("#kinds strong").allTextContents();
  expect(counts.sort()).toEqual([
    "1 × Boat",
    "1 × Loaf",
    "1 × Ship",
    "4 × Beehive",
    "4 × Blinker",
    "6 × Glider",
    "8 × Block",
  ]);
  const litPixels = () =>
    lab.board.evaluate((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === 0xff5e24e0).length;
    });
  // The gliders are far outside the view, and are shown at a pixel a cell.
  await lab.press(/6 × Glider/);
  await expect.poll(litPixels).toBe(30);
  await lab.press(/6 × Glider/);
  await expect.poll(litPixels).toBe(0);
});

test("waiting for a gun to settle can be cancelled", async ({ lab }) => {
  await lab.press("Patterns", /^Gosper glider gun/, "Identify", "Run until settled", "Cancel");
  await lab.press("Step");
  await lab.shows(1, 39);
});

test("age and trails colour the board, and say when they cannot", async ({ lab, page }) => {
  const colourBy = async (mode) => {
    await lab.press("More");
    await page.getByLabel("Colours").selectOption(mode);
    await lab.press("Close", "Step", "Step");
    await lab.settled();
  };
  await lab.open("3o!");
  const dead = await lab.colourAt(0, 1);
  await colourBy("By age");
  expect(await lab.colourAt(0, 0)).not.toBe(await lab.colourAt(1, 0));
  await colourBy("Fading trails");
  expect([dead, await lab.colourAt(0, 0)]).not.toContain(await lab.colourAt(0, 1));
  await lab.field("Speed").press("End");
  await expect(page.locator("#colour-note")).toContainText("Slow to 60");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap explains a cell, and a second tap toggles it", async ({ lab, page }) => {
    await lab.open(GLIDER);
    await lab.press("Explain");
    await lab.touch([[0, -1]]);
    await expect(page.locator("#sentence")).toHaveText("Alive with 1 neighbour: dies of loneliness.");
    await lab.touch([[0, -1]]);
    await lab.shows(0, 4);
  });
});
