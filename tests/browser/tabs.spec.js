// A seeded random user in three tabs. SEED and ACTIONS vary the run.
import init, { Universe } from "../../www/lib/index.js";
import { expect, Lab, overPlainHttp, test } from "./lab.js";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS = Number(process.env.ACTIONS ?? 36);
const BLANK = "x = 0, y = 0, rule = B3/S23:T40,22\n!";
/** Each drawing is a block at a place of its own, so that it outlasts any number of generations and can be told. */
const PLACES = Array.from({ length: 12 * 6 }, (_, index) => [(index % 12) * 3 - 18, Math.floor(index / 12) * 3 - 7]);

function randomFrom(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

async function blocksOn(lab) {
  const board = Universe.parse(await lab.download("Save"));
  return PLACES.filter(([x, y]) => board.rule.endsWith("T40,22") && board.cells(x, y, 2, 2).every(Boolean));
}

for (const isSecure of [true, false]) {
  test(`every drawing that was not deleted can be found, ${isSecure ? "in" : "without"} a secure context`, async ({
    context,
    site,
  }) => {
    test.setTimeout(60_000 + ACTIONS * 4000);
    await init();
    const [url, random] = [isSecure ? site : overPlainHttp(site), randomFrom(SEED * 2 + isSecure)];
    const newTab = async () => new Lab(await context.newPage()).visit(url);
    const tabs = [await newTab()];
    expect(await tabs[0].page.evaluate("isSecureContext")).toBe(isSecure);
    await tabs[0].open(BLANK);
    await tabs[0].stored();
    tabs.push(await newTab(), await newTab());
    const [unused, links, away] = [[...PLACES], [], new Set()];
    /** The blocks that were on a board together, after each stroke. */
    let drawings = [];

    const draw = async (lab) => {
      const [[x, y], before] = [unused.shift() ?? [], await lab.number("Population")];
      if (x === undefined) return;
      const size = Number.parseInt(await lab.page.locator("#scale").textContent(), 10);
      const box = await lab.board.boundingBox();
      const moveTo = (column, row) =>
        lab.page.mouse.move(box.x + box.width / 2 + (column + 0.5) * size, box.y + box.height / 2 + (row + 0.5) * size);
      await moveTo(x, y);
      await lab.page.mouse.down();
      for (const [dx, dy] of [
        [1, 0],
        [1, 1],
        [0, 1],
      ])
        await moveTo(x + dx, y + dy);
      await lab.page.mouse.up();
      await lab.shows(undefined, before + 4);
      drawings.push(await blocksOn(lab));
    };
    const doubleClick = (name) => async (lab) => {
      await lab.button(name).dblclick();
      await lab.frames();
    };
    const actions = {
      draw,
      drawMore: draw,
      drawAgain: draw,
      step: doubleClick("Step"),
      reset: doubleClick("Reset"),
      clear: doubleClick("Clear"),
      random: (lab) => lab.press("Random", "Put the density away", "Clear"),
      deleteAll: (lab) => lab.press("Select", "All").then(() => lab.keys("Delete", "Escape", "d")),
      open: (lab) => lab.open(BLANK),
      reload: (lab) => lab.visit(),
      async leave(lab) {
        await lab.stored();
        await lab.page.goto(`${url}licences.txt`);
        away.add(lab);
      },
      async replaceTab(lab) {
        await lab.stored();
        await lab.page.close();
        tabs[tabs.indexOf(lab)] = await newTab();
      },
      async link(lab) {
        await lab.press("Share");
        await expect(lab.page).toHaveURL(/#v/);
        links.push(lab.page.url());
        await lab.page.goto(links[random(links.length)]);
      },
      async reopen(lab) {
        const cards = await lab.earlierBoards();
        const count = await cards.count();
        await (count > 0 ? cards.nth(random(count)) : lab.button("Close")).dblclick();
      },
      async deleteCard(lab) {
        const count = await (await lab.earlierBoards()).count();
        if (count === 0) return lab.press("Close");
        // The user looks at the board in another tab first, and knows which drawings will go.
        const card = await lab.page.locator("#earlier-boards li").nth(random(count)).elementHandle();
        const other = await newTab();
        await other.earlierBoards();
        const twin = other.page.locator(`#earlier-boards li[data-id="${await card.getAttribute("data-id")}"] .open`);
        await ((await twin.count()) > 0 ? twin : other.button("Close")).click();
        await other.stored();
        const doomed = await blocksOn(other);
        await other.page.close();
        await lab.page.bringToFront();
        await (await card.$('button[aria-label^="Delete"]')).dispatchEvent("click");
        if (await card.isVisible()) await lab.press("Delete it");
        drawings = drawings.filter((blocks) => !blocks.every((block) => doomed.includes(block)));
        await lab.keys("Escape");
      },
    };

    const done = [];
    for (let count = 0; count < ACTIONS; count++) {
      const [index, [name, act]] = [random(3), Object.entries(actions)[random(Object.keys(actions).length)]];
      done.push(`${index} ${name}`);
      const lab = tabs[index];
      await lab.page.bringToFront();
      if (away.delete(lab)) await lab.page.goBack();
      await expect(lab.button("Play")).toBeVisible();
      await act(lab);
      if (away.has(lab) || lab.page.isClosed()) continue;
      await expect(lab.page.getByRole("dialog")).toHaveCount(0);
      await lab.frames();
    }

    for (const lab of tabs) {
      await expect.poll(() => lab.objectsToLeaving()).toBe(false);
      await lab.page.close();
    }
    const lab = await newTab();
    const found = [await blocksOn(lab)];
    let left = await (await lab.earlierBoards()).count();
    await lab.press("Close");
    while (left-- > 0) {
      await (await lab.earlierBoards()).last().click();
      await expect(lab.page.getByRole("dialog")).toHaveCount(0);
      found.push(await blocksOn(lab));
    }
    expect(drawings.length).toBeGreaterThan(3);
    const lost = drawings.filter((blocks) => !found.some((board) => blocks.every((block) => board.includes(block))));
    expect(lost, done.join(", ")).toEqual([]);
  });
}
