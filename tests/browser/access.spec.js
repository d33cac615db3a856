import AxeBuilder from "@axe-core/playwright";
import { expect, PHONE, test } from "./lab.js";

/** The buttons that lead to each state of the page, and what shows there. */
const STATES = [
  [[], "#hint"],
  [["Patterns"], "#classics img"],
  [["More"], "#more"],
  [["Export"], "#export"],
  [["Keyboard shortcuts"], "#help"],
  [["Keep"], "#keep"],
  [["Settings"], "#settings"],
  [["All commands"], "#commands"],
  [["Learn"], "#challenges strong"],
  [["Rule"], "#named-rules button"],
  [["Change"], ".digits"],
  [["Nearby"], "#nearby-rules button"],
  [["Card"], "#card-objects button"],
  [["Solve"], "#solve form"],
  [["More", "Find an earlier board"], "#earlier"],
  [["Grid"], "#grids"],
  [["Identify"], "#kinds button"],
  [["Discover objects"], "#search form"],
  [["Start", "Pause the search"], "#fates"],
  [["Themes", "Ember"], "#themes"],
  [["Orchid", "Mirror left–right"], "[aria-label=Pen]"],
  [["Meadow", "Write"], ".writing"],
  [["Black and white"], "#themes"],
  [["Lagoon", "Patterns", /^Pulsar/, /^Pulsar Game of Life/], "#about"],
  [["Random", "Timeline", "Explain"], "#timeline"],
  [["Select", "All"], ".editing"],
  [["Learn", "Tour"], "#lesson"],
  [["Learn", /^Predict/], "#lesson.challenge"],
  [["Learn", /^Build AND/], "#pins .socket"],
  [["Back to my board", "More", "Circuits", "Half adder"], "#truth-table"],
];

for (const [name, options] of Object.entries({
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  phone: PHONE,
})) {
  test.describe(name, () => {
    test.use({ ...options, reducedMotion: "reduce" });

    test("axe finds nothing in any panel", async ({ newcomer: lab, page }) => {
      test.slow();
      for (const [buttons, shown] of STATES) {
        await lab.press(...buttons);
        await expect(page.locator(shown).first()).toBeVisible();
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(
          violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
          shown,
        ).toEqual([]);
        if (await page.getByRole("dialog").isVisible()) await lab.press("Close");
      }
    });
  });
}

test("Tab reaches every control and the board, each with a visible ring", async ({ newcomer: lab, page }) => {
  const reached = new Set();
  const expected = await page.locator("button:visible, input:visible, canvas:visible").count();
  for (let presses = 0; presses < expected; presses++) {
    await lab.keys("Tab");
    const focused = page.locator(":focus");
    await expect(focused).toHaveCSS("outline-style", "solid");
    reached.add(await focused.evaluate((element) => element.outerHTML));
  }
  expect(reached.size).toBe(expected);
});
