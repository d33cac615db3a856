// Fingers, focus and small screens.
import { expect, PHONE, R_PENTOMINO, test } from "./lab.js";

test.describe("by touch", () => {
  test.use(PHONE);

  /** Sends touch events one by one. Each is its type, and then where the fingers are. */
  async function fingers(lab, ...events) {
    const session = await lab.page.context().newCDPSession(lab.page);
    for (const [type, ...places] of events) {
      const touchPoints = await Promise.all(places.map((at, id) => lab.point(...at).then(([x, y]) => ({ x, y, id }))));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await lab.frames();
    }
  }

  const pinch = (lab) =>
    fingers(
      lab,
      ["touchStart", [-2, 5]],
      ["touchStart", [-2, 5], [2, 5]],
      ["touchMove", [-2.2, 5], [2.2, 5]],
      ["touchEnd"],
    );

  test("a tap outside a dialog only closes it", async ({ lab, page }) => {
    const { x, y } = await lab.button("Clear").boundingBox();
    await lab.press("All commands");
    await page.touchscreen.tap(x + 20, y + 20);
    await expect(page.getByRole("dialog")).toBeHidden();
    await lab.settled();
    await lab.shows(0, 5);
  });

  test("a pinch does not end a jump, wipe the ages or ask to zoom in", async ({ lab }) => {
    await lab.open("3o!");
    await lab.press("Step", "Step");
    const NEWBORN = 0x05a37f;
    await pinch(lab);
    expect(await lab.pixelsOf(NEWBORN)).toBeGreaterThan(0);

    await lab.open("x = 0, y = 0, rule = B3/S23:T12000,12000\no9000$9000bo!");
    await lab.goTo("1e9");
    await expect(lab.board).toBeFocused();
    await pinch(lab);
    await expect(lab.alert).toBeHidden();
    await lab.shows(1e9);
  });

  test("a second finger that brushes the screen leaves a long stroke whole", async ({ lab }) => {
    await lab.open("o!");
    await fingers(
      lab,
      ["touchStart", [-5, -3]],
      ["touchMove", [1, -3]],
      ["touchStart", [1, -3], [5, 6]],
      ["touchMove", [4, -3], [5, 6]],
      ["touchEnd"],
    );
    await lab.shows(0, 11);
  });
});

test("after the board's keys, Enter plays and does not press an old button", async ({ lab }) => {
  await lab.button("Clear").focus();
  await lab.keys("Enter", "c", "t", "ArrowRight", "t", "ArrowRight", "t", "Enter");
  await expect(lab.button("Pause")).toBeVisible();
  await lab.shows(undefined, 3);
});

test("the board's keys work again after Speed and Go to generation", async ({ lab }) => {
  await lab.field("Speed").click();
  await expect(lab.board).toBeFocused();
  await lab.goTo("5");
  await expect(lab.board).toBeFocused();
  await lab.keys("Space");
  await lab.shows(6);
  for (const name of ["Speed", "Go to generation"]) {
    await lab.field(name).focus();
    await lab.keys("Escape");
    await expect(lab.board).toBeFocused();
  }
});

test("Ctrl+K finds a command, shows its key, and runs it", async ({ lab, page }) => {
  await lab.press("Step");
  await lab.click(5, 5);
  await lab.press("Reset");
  await expect(lab.button("Back to my last drawing")).toBeVisible();
  await lab.keys("ControlOrMeta+k");
  await expect(lab.field("Find a command")).toBeFocused();
  await page.keyboard.type("step");
  await expect(page.getByRole("option", { selected: true })).toHaveText(/^Step.*Space$/);
  await lab.keys("Enter");
  await lab.shows(1, 6);
  await lab.keys("ControlOrMeta+k");
  await lab.field("Find a command").fill("go to");
  await lab.keys("Enter");
  await expect(lab.field("Go to generation")).toBeFocused();
});

for (const [width, height] of [
  [1280, 800],
  [820, 1180],
  [390, 844],
  [667, 375],
  [320, 568],
]) {
  test.describe(`at ${width}x${height}`, () => {
    test.use({ viewport: { width, height } });

    /** Controls that are too small, cut off, or over the board. */
    const misplaced = (page) =>
      page.evaluate(() => {
        const board = document.getElementById("board").getBoundingClientRect();
        const isWrong = (element) => {
          const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
          const covers =
            left < board.right - 1 && right > board.left + 1 && top < board.bottom - 1 && bottom > board.top + 1;
          const isSmall = element.matches("button, input") && Math.min(width, height) < 43.9;
          const overflows =
            element.matches("output, #legend") &&
            (element.scrollWidth > width + 1 || element.scrollHeight > height + 3);
          return (
            width > 0 &&
            (covers || isSmall || overflows || left < 0 || right > innerWidth || bottom > innerHeight + 0.5)
          );
        };
        const controls = document.querySelectorAll(
          ":is(header, nav, footer, #tray) :is(button, input, output), #legend, #lesson button",
        );
        return [...controls].filter(isWrong).map((element) => element.id || element.textContent);
      });

    test("every control fits, covers no cells, and leaves a board", async ({ lab, page }) => {
      await lab.open(R_PENTOMINO);
      await lab.goTo("2^60");
      await expect(lab.field("Generation")).toHaveText("1,152,921,504,606,846,976");
      for (const buttons of [
        [],
        ["Select", "All"],
        ["Done", "Draw", "Draw"],
        ["Draw", "Explain"],
        ["Learn", "Tour"],
        ["Learn", /^Stop the glider/],
      ]) {
        await lab.press(...buttons);
        expect(await misplaced(page), `${buttons}`).toEqual([]);
        const board = await lab.board.boundingBox();
        expect(Math.min(board.width, board.height), `${buttons}`).toBeGreaterThan(170);
      }
    });
  });
}

test("Go to generation shows its whole name, and a long generation breaks only between groups", async ({
  lab,
  page,
}) => {
  const spare = await lab.field("Go to generation").evaluate((input) => {
    input.value = input.placeholder;
    return input.clientWidth - input.scrollWidth;
  });
  expect(spare).toBe(0);
  await lab.goTo("2^60");
  await page.setViewportSize({ width: 320, height: 568 });
  await expect(lab.field("Generation")).toContainText("976");
  const linesOfEachGroup = await lab.field("Generation").evaluate((output) =>
    [...output.childNodes]
      .filter((node) => node.data)
      .map((node) => {
        const range = new Range();
        range.selectNode(node);
        return range.getClientRects().length;
      }),
  );
  expect(linesOfEachGroup).toEqual(Array(7).fill(1));
});
