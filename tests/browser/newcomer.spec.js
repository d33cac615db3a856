// A newcomer finds their way, and does not get stuck.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, PHONE, ROOT, test } from "./lab.js";

test("Ctrl+K knows everyday words", async ({ newcomer: lab, page }) => {
  await lab.keys("ControlOrMeta+k");
  const words = {
    speed: /Faster|Slower/,
    erase: /Clear|Draw/,
    restart: /Reset/,
    load: /Open/,
    import: /Open/,
    tutorial: /Tour/,
    shortcuts: /Keyboard/,
    run: /Play|Run/,
    next: /Step/,
    play: /Play/,
    pause: /Play/,
    export: /Export/,
    forum: /Copy for a forum/,
  };
  for (const [word, command] of Object.entries(words)) {
    await lab.field("Find a command").fill(word);
    await expect(page.getByRole("option", { selected: true }), word).toHaveText(command);
  }
});

test("a board that dies pauses, says so, and leads back", async ({ lab }) => {
  await lab.open("2o!");
  await lab.press("Play");
  await expect(lab.notice).toContainText("Every cell has died");
  await expect(lab.button("Play")).toBeVisible();
  await lab.press("Back to the start");
  await lab.shows(0, 2);
});

test("Themes is one step from Colourful", async ({ lab, page }) => {
  await lab.press("Colourful");
  await lab.notice.getByRole("button", { name: "Themes" }).click();
  await expect(page.locator("#themes")).toBeVisible();
});

test("a challenge and its attempt survive a reload", async ({ lab, page }) => {
  await lab.press("Learn", /^Make it tick/);
  await lab.drag([-2, 0], [2, 0]);
  await expect(page.locator("#feedback")).toContainText("It ticks");
  await lab.stored();
  await lab.visit();
  await expect(page.locator("#feedback")).toContainText("It ticks");
  await lab.press("Back to my board");
  await lab.shows(0, 5);
});

test("every link in the manual leads somewhere, and axe finds nothing in the guide", async ({ page, site }) => {
  const folder = join(ROOT, "dist", "manual");
  const read = (file) => readFileSync(join(folder, file), "utf8");
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".html")))
    for (const [link, path, id] of read(file).matchAll(/(?:href|src)="(?!https?:|\.\.\/")([^"#]*)(?:#([^"]*))?"/g))
      expect(read(path || file), `${file}: ${link}`).toContain(id ? `id="${id}"` : "");
  await page.goto(`${site}manual/guide.html`);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

for (const height of [844, 664]) {
  test.describe(`on a phone ${height} pixels high`, () => {
    test.use({ ...PHONE, viewport: { width: 390, height } });

    test("a name that covers cells, or is too long, offers a way on", async ({ newcomer: lab, page }) => {
      await lab.press("Write");
      await lab.field("Words to write").fill("Anna");
      await lab.press("Write it", "Clear the board");
      await expect.poll(() => lab.number("Population")).toBe(0);
      await lab.press("Write");
      await lab.field("Words to write").fill("Maximiliana Featherstonehaugh of Cholmondeley");
      await lab.press("Write it", "Use the infinite plane", "Place");
      await expect.poll(() => lab.number("Population")).toBeGreaterThan(500);
      await expect(page.getByRole("alert")).toBeHidden();
    });

    test("a name in any script wraps, has no figures, and is placed by Play", async ({ newcomer: lab, page }) => {
      for (const name of ["Bartholomew", "Анастасия", "Zoë Müller"]) {
        await lab.press("Clear", "Write");
        await lab.field("Words to write").fill(name);
        await lab.press("Write it");
        await expect(lab.button("Place")).toBeVisible();
        await expect(page.locator("#measures")).toBeHidden();
        await lab.press("Play");
        await expect.poll(() => lab.number("Generation")).toBeGreaterThan(0);
        await lab.press("Reset");
        await expect.poll(() => lab.number("Population")).toBeGreaterThan(80);
      }
    });

    test("the board keeps half of the screen, and a long panel says that there is more", async ({ lab, page }) => {
      for (const buttons of [["Select", "All"], ["Exact tools"], ["Move"], ["Timeline"], ["Rule"]]) {
        await lab.press(...buttons);
        expect((await lab.board.boundingBox()).height, `${buttons}`).toBeGreaterThanOrEqual(height / 2);
        await expect(lab.button("Play")).toBeInViewport({ ratio: 1 });
      }
      await expect(page.getByText("More below")).toBeInViewport();
    });

    test("Share uses the system's sheet", async ({ lab, page }) => {
      await page.evaluate("navigator.share = async ({ url }) => (window.shared = url)");
      await lab.press("Share");
      await expect(lab.notice).toContainText("Link shared");
      expect(await page.evaluate("shared")).toContain("#v3.");
    });
  });
}
