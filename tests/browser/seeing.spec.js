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
  await lab.press("Step", "Learn", "Tour", "Next", "Previous");
  await expect(page.locator("#lesson")).toContainText(/neighbours.*generations/);
  await lab.press("Next");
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

test.describe(() => {
  test.use(PHONE);

  test("a tap names an object while Identify is open, and draws once it is closed", async ({ lab }) => {
    await lab.open("2o3b3o3b2o$2o9b2o!");
    await lab.press("Identify");
    const blinker = lab.button(/1 × Blinker/);
    await expect(blinker).toHaveAttribute("aria-pressed", "false");
    await lab.touch([[0, -1]]);
    await expect(blinker).toHaveAttribute("aria-pressed", "true");
    await expect(blinker).toBeInViewport();
    await lab.shows(0, 11);
    await lab.press("Close the panel");
    await lab.settled();
    await lab.touch([[0, -1]]);
    await lab.shows(0, 10);
  });
});

test("Identify measures an oscillator, lights up its rotor, and copies its codes", async ({ lab, page }) => {
  await lab.press("Patterns", /^Pulsar\b(?! quadrant)/, "Identify");
  await expect(page.locator(".figures")).toHaveText(/Cells48–72Box15×15Heat42.7Volatility0.73Mod3/);
  await expect(page.locator(".period-map")).toHaveText(/Period 3: 64 cellsStill: 24 cells/);
  await lab.press("Rotor");
  await expect.poll(() => lab.pixelsOf(0xe0245e)).toBeGreaterThan(1000);
  await lab.press("Copy the apgcode");
  expect(await lab.clipboard()).toBe("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
  await lab.press("Copy the least rule");
  expect(await lab.clipboard()).toMatch(/^B3[a-z-]+\/S2[a-z-]+3[a-z-]+$/);
  await lab.press("Step", "Look again");
  await expect(page.locator("#verdict")).toHaveText("Pulsar");
});

test("Run until settled stops at a rake, and chaos is not told about guns", async ({ lab, page }) => {
  const result = page.locator("#objects");
  await lab.press("Patterns", /^Space rake/, "More", "Run until settled");
  await expect(result).toContainText(/Rake, c\/2 orthogonal, period 20.*1 × Glider/);
  await lab.open("b2o$2o$bo!");
  await lab.press("Identify");
  await expect(page.locator("#verdict")).toHaveText("Still changing");
  await expect(result).not.toContainText(/gun/i);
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
  const litPixels = () => lab.pixelsOf(0xe0245e);
  // The gliders are far outside the view, and are shown at a pixel a cell.
  await lab.press(/6 × Glider/);
  await expect.poll(litPixels).toBe(30);
  await lab.press(/6 × Glider/);
  await expect.poll(litPixels).toBe(0);
});

test("Run until settled ends when another pattern opens, and a verdict with its selection", async ({ lab, page }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T1024,1024\n!");
  await lab.press("Random", "More", "Run until settled");
  await expect(lab.button("Cancel")).toBeVisible();
  await lab.press("Patterns", /^Gosper glider gun/);
  await expect(lab.button("Look again")).toBeVisible();
  await lab.shows(0, 36);
  await lab.keys("ControlOrMeta+a", "i");
  await expect(page.locator("#verdict")).toHaveText("Gun");
  await lab.press("Done");
  await expect(lab.button("Look again")).toBeVisible();
});

test("Explain, Identify and Share work in the tour, and leave the visitor's settings alone", async ({
  lab,
  page,
  site,
}) => {
  await lab.press("Follow the pattern", "Learn", "Tour", "Next", "Next", "Explain");
  await expect(page.locator("#legend")).toBeHidden();
  await lab.press("Identify", "Share");
  await expect(page.locator("#verdict")).toHaveText("Block");
  await expect(page.getByRole("heading", { name: "Survival" })).toBeVisible();
  await expect(lab.notice).toContainText("practice board");
  await expect(page).toHaveURL(site);
  await lab.press("Back to my board");
  await lab.shows(0, 5);
  await (await lab.visit()).press("Settings");
  await expect(page.getByLabel("Follow the pattern")).toBeChecked();
});

test("the tour leads on to challenges that check themselves, and remembers those solved", async ({ lab, page }) => {
  await lab.press("Learn", "Tour", "Next", "Next", "Next", "Next", "Next", "Try a challenge");
  // The practice board's cells are more than twice the usual size.
  await lab.click(2.3, -2.3);
  await expect(page.locator("#feedback")).toHaveText("1 cell still to change.");
  await lab.click(0, -4.6);
  await expect(page.locator("#feedback")).toContainText("Exactly right");
  await lab.stored();
  await (await lab.visit()).press("Back to my board");
  await lab.shows(0, 5);
  await lab.press("Learn");
  await expect(lab.button(/^Solved/)).toHaveText([/Predict the future/]);
});

test("themes colour the board and its thumbnails, follow the system or not, and are kept", async ({ lab, page }) => {
  const [LAGOON_DARK, EMBER_LIGHT] = [0x36a3f0, 0x741b3c];
  await lab.open("2o$2o!");
  await lab.press("Identify");
  const thumbnail = () => page.locator("#kinds canvas").evaluate((canvas) => canvas.toDataURL());
  const light = await thumbnail();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => lab.pixelsOf(LAGOON_DARK)).toBeGreaterThan(1000);
  await expect.poll(thumbnail).not.toBe(light);
  await lab.press("Themes", "Ember", "Light");
  await lab.stored();
  await lab.visit();
  await expect.poll(() => lab.pixelsOf(EMBER_LIGHT)).toBeGreaterThan(1000);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("Explain's crosses show on cells of every colour", async ({ lab }) => {
  await lab.open("obobobobobobobobobobo!");
  await lab.press("Colourful", "Explain");
  await lab.settled();
  const middles = await lab.board.evaluate((canvas) =>
    Array.from({ length: 11 }, (_, index) =>
      canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + (index - 5) * 56, canvas.height / 2, 1, 1)
        .data.join(),
    ),
  );
  expect(new Set(middles)).toEqual(new Set(["255,255,255,255"]));
});

test("the gallery filters, finds the well-known things, and has previews that move", async ({ lab, page }) => {
  await lab.press("Patterns");
  for (const word of ["Snark", "Herschel", "breeder", "eater"]) {
    await lab.field("Search").fill(word);
    await expect(page.locator("#classics li").first()).toContainText(word, { ignoreCase: true });
  }
  await lab.field("Search").fill("");
  await lab.press("Spaceship");
  for (const text of await page.locator("#classics li").allTextContents()) expect(text).toContain("Spaceship ·");
  const preview = page.locator("#classics img").first();
  const first = await preview.screenshot();
  await expect.poll(async () => first.equals(await preview.screenshot())).toBe(false);
});

test("waiting for a board to settle can be cancelled", async ({ lab }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T2048,2048\n!");
  await lab.press("Random", "More", "Run until settled", "Cancel");
  await lab.press("Step");
  await lab.shows(1);
});

test("age and trails colour the board, and say when they cannot", async ({ lab, page }) => {
  const colourBy = async (mode) => {
    await lab.press("Themes");
    await page.getByLabel("Colours").selectOption(mode);
    await lab.press("Close the panel", "Step", "Step");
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
