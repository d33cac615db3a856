import { readFileSync } from "node:fs";
import { expect, GARDEN, GLIDER, Lab, overPlainHttp, R_PENTOMINO, ROOT, test } from "./lab.js";

const fixture = (name) => readFileSync(`${ROOT}/tests/fixtures/${name}`);

/** Writes records as a release or a fault would have left them. */
function store(page, records) {
  return page.evaluate(async (entries) => {
    const opening = indexedDB.open("lifelab");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("records", "readwrite");
    for (const [key, value] of entries)
      transaction.objectStore("records").put(Array.isArray(value) ? new Uint8Array(value) : value, key);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, Object.entries(records));
}

test("cells, rule, generation, view and settings come back in a new tab", async ({ lab, context, site }) => {
  await lab.open(`x = 3, y = 3, rule = B36/S23:K30*,20\n${GLIDER}`);
  await lab.keys("Space", "[", "ArrowLeft", "+");
  await lab.press("Colourful");
  await lab.stored();
  const picture = await lab.picture();
  await lab.page.close();
  const again = await new Lab(await context.newPage()).visit(site);
  await again.shows(1, 5);
  await expect(again.setting).toHaveText("HighLife · 30×20 Klein bottle");
  await expect(again.field("Speed")).toHaveAttribute("aria-valuetext", "15 generations a second");
  await expect.poll(() => again.picture()).toBe(picture);
});

test("a running board is saved every few seconds", async ({ lab, context, site }) => {
  await lab.playPast(45);
  const second = await new Lab(await context.newPage()).visit(site);
  expect(await second.number("Generation")).toBeGreaterThan(10);
});

test("two tabs keep their own boards", async ({ lab, context, site }) => {
  await lab.open("3o!");
  await lab.stored();
  const second = await new Lab(await context.newPage()).visit(site);
  await second.shows(0, 3);
  await second.click(4, 4);
  await second.shows(0, 4);
  await lab.drag([-5, 3], [-1, 3]);
  await lab.stored();
  await (await lab.visit()).shows(0, 8);
  await (await second.visit()).shows(0, 4);
  await second.page.close();
  await lab.press("Patterns");
  await lab.page.locator("#earlier-boards .open").click();
  await lab.shows(0, 4);
});

test("opening a pattern keeps a drawing, but not a board that was only looked at", async ({ lab, page }) => {
  await lab.open(GLIDER);
  await lab.drag([3, 3], [6, 3]);
  await lab.open("3o!");
  await lab.press("Step");
  await lab.open("4o!");
  await lab.stored();
  await (await lab.visit()).shows(0, 4);
  await lab.press("Patterns");
  await page.locator("#earlier-boards .open").click();
  await lab.shows(0, 9);
});

test("version 1 of the stored records and of links opens whole", async ({ newcomer: lab, page, site }) => {
  const cells = [...fixture("board-v1.bin")];
  await store(page, { ...JSON.parse(fixture("records-v1.json")), "cells:left": cells, "cells:kept": cells });
  await (await lab.visit()).shows(12, 5);
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", "jumps of 4 generations");
  await lab.press("Reset");
  await lab.shows(0, 2);
  await lab.press("Patterns");
  await page.locator("#my-patterns .open").click();
  await lab.shows(12, 5);
  await lab.press("Clear");
  await page.goto(`${site}#${fixture("link-v1.txt")}`.trim());
  await lab.shows(12, 5);
  await expect(lab.setting).toHaveText("Star Wars · 40×30 wrap-around grid");
});

test("damaged storage gets a notice, and the app goes on", async ({ newcomer: lab, page }) => {
  await store(page, { "board:x": 7, "cells:x": [...fixture("board-v1.bin")].slice(0, 90), settings: "junk" });
  await lab.visit();
  await expect(lab.alert).toContainText("damaged");
  await lab.shows(0, GARDEN);
  await lab.press("Step");
  await lab.shows(1);
});

for (const [fault, script] of Object.entries({
  full: "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
  blocked: "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
})) {
  test(`${fault} storage gets a notice, and the app goes on`, async ({ page, site }) => {
    await page.addInitScript(script);
    const lab = await new Lab(page).visit(site);
    if (fault === "full") await lab.press("Random");
    await expect(lab.alert).toContainText(`storage is ${fault}`);
    await lab.press("Step");
    await lab.shows(1);
  });
}

for (const [how, script] of Object.entries({
  throws: "setTimeout(() => { throw new Error('boom'); })",
  ends: "setTimeout(close)",
})) {
  test(`when the worker ${how}, the board comes back with its latest edits`, async ({ page, site }) => {
    const lab = await new Lab(page).visit(site);
    await lab.open(R_PENTOMINO);
    await lab.click(2, 2);
    await lab.shows(0, 6);
    await lab.stored();
    await page.workers()[0].evaluate(`${script}, 0`);
    await expect(lab.alert).toContainText("started again");
    await lab.click(-2, 2);
    await lab.shows(0, 7);
  });
}

test("a link leaves the visitor's own board alone", async ({ lab, page, site }) => {
  await lab.open(GLIDER);
  await lab.press("Share");
  await expect(page).toHaveURL(/#v3\./);
  const link = page.url();
  await lab.drag([3, 3], [6, 3]);
  await expect(page).toHaveURL(site);
  await lab.stored();
  await page.goto("about:blank");
  await (await lab.visit(link)).shows(0, 5);
  await lab.press("Step");
  await page.goto("about:blank");
  await (await lab.visit(site)).shows(0, 9);

  await page.goto(link.slice(0, -9));
  await expect(lab.alert).toContainText("cut off");
  await lab.shows(0, 9);
});

test("a pattern too large for a link is offered as a file", async ({ lab }) => {
  await lab.open("x = 0, y = 0, rule = B3/S23:T600,600\n!");
  await lab.press("Random");
  expect(`${await lab.download("Share", "Download it")}`).toContain("rule = B3/S23:T600,600");
});

test("work that is not saved has a lasting sign, and a question before the tab closes", async ({ lab, page }) => {
  await lab.stored();
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await lab.click(5, 5);
  await expect(lab.alert).toContainText("storage is full");
  await lab.click(7, 5);
  await lab.open("3o!");
  await lab.click(3, 3);
  await expect(lab.button("Not saved")).toBeVisible();
  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asking).type()).toBe("beforeunload");
  await (await asking).dismiss();

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await expect(lab.button("Not saved")).toBeHidden();
  await (await lab.visit()).shows(0, 4);
  await lab.press("Patterns", /^R-pentomino (?!Methuselah)/);
  await lab.shows(0, 7);
});

for (const isSecure of [true, false]) {
  test(`a second tab's board outlives a Clear in the first, ${isSecure ? "in" : "without"} a secure context`, async ({
    context,
    site: secure,
  }) => {
    const site = isSecure ? secure : overPlainHttp(secure);
    const first = await new Lab(await context.newPage()).visit(site);
    await first.open("3o!");
    await first.click(3, 3);
    await first.stored();
    const second = await new Lab(await context.newPage()).visit(site);
    await first.press("Clear");
    await first.stored();
    await (await second.visit()).shows(0, 4);
    await (await first.visit()).shows(0, 0);
  });
}

test("an earlier board that is opened has no card to delete, and comes back when it is left", async ({ lab, page }) => {
  await lab.open(GLIDER);
  await lab.click(4, 4);
  await lab.open("3o!");
  await lab.press("Patterns", /^sample1/);
  await lab.shows(0, 6);
  await lab.press("Patterns");
  await expect(page.locator("#classics li").first()).toBeVisible();
  await expect(lab.button("Delete sample1")).toBeHidden();
  await lab.press(/^Pulsar/, "Patterns", /^sample1/);
  await lab.shows(0, 6);
});

test("Keep stores one copy under a real name, and asks the browser to hold on to it", async ({ lab, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => (document.title = "asked");
  });
  await lab.press("Keep");
  await lab.field("Name for this pattern").fill("   ");
  await lab.press("Keep it");
  await expect(lab.alert).toContainText("name");
  await lab.field("Name for this pattern").fill("Mine");
  await lab.button("Keep it").dblclick();
  await expect(page).toHaveTitle("asked");
  await lab.press("Show it", "Rename Mine");
  await lab.keys("Escape");
  await expect(lab.button("Rename Mine")).toBeVisible();
  await expect(page.locator("#my-patterns li")).toHaveCount(1);
});

test("My patterns go into one file and come back, once", async ({ lab, page }) => {
  const backup = fixture("backup-v1.json");
  await lab.choose(backup.subarray(0, -30), "backup.json");
  await expect(lab.alert).toContainText("nothing was restored");
  await lab.choose(backup, "backup.json");
  await expect(lab.notice).toContainText("Restored 1 pattern");
  await lab.press("Mine", "Keep this board, or back up");
  await lab.field("Name for this pattern").fill("Zoë’s <b>");
  await lab.press("Keep it", "Show it");
  await expect(page.locator("#my-patterns li")).toHaveCount(2);
  const both = await lab.download("Close", "Keep", "Back up");
  expect(JSON.parse(both).patterns[1]).toEqual(JSON.parse(fixture("backup-v2.json")).patterns[0]);
  await lab.press("Patterns", "Delete Zoë’s <b>", "Delete it");
  await expect(page.locator("#my-patterns li")).toHaveCount(1);
  await lab.choose(both, "both.json");
  await expect(lab.notice).toContainText("Restored 1 pattern to My patterns. 1 already here.");
  await lab.press(/^Zoë’s <b>/);
  await lab.shows(0, 5);
  await lab.press("Patterns", /^Fixture/);
  await lab.shows(12, 5);
  await lab.press("Reset");
  await lab.shows(0, 2);
});

test("looking at a link is not editing it, and it survives a reload as far as it has run", async ({
  lab,
  page,
  site,
}) => {
  await lab.click(5, 5);
  await lab.stored();
  await page.goto("about:blank");
  await (await lab.visit(`${site}#${fixture("link-v1.txt")}`.trim())).shows(12, 5);
  await lab.press("Step", "Back");
  await lab.playPast(13);
  await lab.press("Reset", "Zoom in", "Step", "Step");
  await lab.stored();
  await (await lab.visit()).shows(14);
  await page.goto("about:blank");
  await (await lab.visit(site)).shows(0, 6);
});

test("the browser's Back leaves a linked board for the visitor's own", async ({ lab, page, site }) => {
  await lab.click(5, 5);
  await page.goto(`${site}#${fixture("link-v1.txt")}`.trim());
  await lab.shows(12, 5);
  await page.goBack();
  await lab.shows(0, 6);
  await page.goForward();
  await lab.shows(12, 5);
});

test("after a reload the torus still fits itself", async ({ lab, page }) => {
  await lab.open("x = 1, y = 1, rule = B3/S23:T100,60\no!");
  await lab.stored();
  await lab.visit();
  await expect(page.locator("#scale")).toHaveText("10 px");
  await page.setViewportSize({ width: 800, height: 800 });
  await expect(page.locator("#scale")).toHaveText("7 px");
});

const linkTo = (site) => `${site}#${fixture("link-v1.txt")}`.trim();

test("Undo does not write over what another tab has done in a board's old slot", async ({
  lab,
  page,
  context,
  site,
}) => {
  await lab.click(5, 5);
  await page.goto(linkTo(site));
  await lab.shows(12, 5);
  await lab.stored();
  const second = await new Lab(await context.newPage()).visit(site);
  await second.drag([-6, -4], [-4, -4]);
  await second.stored();
  await second.page.close();
  await lab.press("Undo", "Patterns");
  await lab.shows(0, 6);
  await page.locator("#earlier-boards .open").click();
  await lab.shows(0, 9);
});

test("a slip of the finger on a linked board, undone, leaves the visitor's own in its place", async ({
  lab,
  page,
  site,
}) => {
  await lab.click(5, 5);
  await page.goto(linkTo(site));
  await lab.shows(12, 5);
  await lab.click(0, 0);
  await lab.stored();
  await lab.press("Undo");
  await lab.stored();
  await (await lab.visit()).shows(0, 6);
});

test("coming back from a link gives the work that storage had no room for", async ({ lab, page, site }) => {
  await lab.stored();
  await page.evaluate("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0");
  await lab.click(5, 5);
  await page.goto(linkTo(site));
  await lab.shows(12, 5);
  await page.goBack();
  await lab.shows(0, 6);
});

test("version 2 of the stored records and of backups opens whole", async ({ newcomer: lab, page }) => {
  const cells = [...fixture("board-v4.bin")];
  await store(page, { ...JSON.parse(fixture("records-v2.json")), "cells:left": cells });
  await (await lab.visit()).shows(5, 3);
  await lab.goTo("20");
  await lab.shows(20, 4);
  await lab.command("solve");
  await expect(lab.field("Period")).toHaveValue("2");
  await expect(lab.field("Box width")).toHaveValue("3");
  await lab.press("Rule");
  await expect(lab.button("Ferns")).toBeVisible();
  await lab.press("Change");
  await page.getByText("Rule files").press("Enter");
  await lab.press("Write a rule");
  await expect(lab.field("The rule’s text")).toHaveValue("@RULE Half\n");
  await lab.choose(fixture("backup-v2.json"), "backup.json");
  await page.locator("#my-patterns .open").click();
  await lab.shows(12, 5);
  await lab.press("Reset");
  await lab.shows(0, 2);
  await lab.press("Worlds");
  await expect(lab.button("Moss")).toBeVisible();
});

test("a drawing outlives another tab's edits while its own tab is away", async ({ lab, page, context, site }) => {
  await lab.click(5, 5);
  await lab.stored();
  await page.goto("about:blank");
  const second = await new Lab(await context.newPage()).visit(site);
  await second.click(5, 5);
  await second.shows(0, 5);
  await second.stored();
  await page.goBack();
  await lab.shows(0, 6);
});

for (const button of ["Clear", "Random"]) {
  test(`${button} and a reload leave the drawing under Earlier boards, and Undo leaves no copy`, async ({ lab }) => {
    await lab.click(5, 5);
    await lab.press(button, "Undo");
    await lab.stored();
    await expect(await lab.earlierBoards()).toHaveCount(0);
    await lab.press("Close", button, button);
    await lab.stored();
    await lab.visit();
    await (await lab.earlierBoards()).click();
    await lab.shows(0, 6);
  });
}

test("Delete spares a board that has changed since its card was shown, or is open elsewhere", async ({
  lab,
  context,
  site,
}) => {
  await lab.click(5, 5);
  await lab.stored();
  const second = await new Lab(await context.newPage()).visit(site);
  await second.open("3o!");
  await expect(await second.earlierBoards()).toHaveCount(1);
  await second.press("Delete R-pentomino");
  await lab.click(7, 5);
  await lab.stored();
  await second.press("Delete it");
  await expect(second.alert).toContainText("not deleted");
  await second.press("Delete R-pentomino", "Delete it");
  await lab.stored();
  await (await lab.visit()).shows(0, 7);
});

test("with storage full, a replaced drawing is listed, and is what Save a file saves", async ({ lab, page }) => {
  await lab.stored();
  await page.evaluate("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0");
  await lab.click(5, 5);
  await lab.open("3o!");
  expect(`${await lab.download("Not saved", "Save a file")}`).toContain("#N R-pentomino");
  const cards = await lab.earlierBoards();
  await expect(cards).toHaveText([/R-pentomino.*Not saved/]);
  await cards.click();
  await lab.shows(0, 6);
});

test("over plain HTTP visits add no copies, and Cut reaches the clipboard", async ({ context, site }) => {
  let lab = await new Lab(await context.newPage()).visit(overPlainHttp(site));
  await lab.open(GLIDER);
  await lab.click(4, 4);
  for (let visit = 0; visit < 3; visit++) {
    await lab.press("Zoom out");
    await lab.stored();
    await lab.page.close();
    lab = await new Lab(await context.newPage()).visit(overPlainHttp(site));
  }
  await expect(await lab.earlierBoards()).toHaveCount(0);
  await lab.press("Close", "Select", "All", "Cut");
  await expect(lab.notice).toContainText("Copied as RLE");
  await lab.shows(0, 0);
  await lab.keys("ControlOrMeta+v");
  await lab.press("Place");
  await lab.shows(0, 6);
});

test("every edit on the timeline outlives a reload", async ({ lab }) => {
  await lab.open("x = 3, y = 1, rule = B3/S23:T40,22\n3o!");
  for (const [generation, row] of [
    [100, 5],
    [200, -5],
  ]) {
    await lab.goTo(`${generation}`);
    await lab.shows(generation);
    await lab.drag([5, row], [7, row]);
  }
  await lab.goTo("50");
  await lab.stored();
  await (await lab.visit()).shows(50, 3);
  await lab.goTo("150");
  await lab.shows(150, 6);
  await lab.goTo("200");
  await lab.shows(200, 9);
});

test("past the budget the oldest boards go, and never a kept pattern", async ({ lab, page }) => {
  const cells = [...fixture("board-v1.bin")];
  const record = (shelf, savedAt) => [
    [`${shelf}:${shelf}${savedAt}`, { version: 1, name: `Old ${savedAt}.`, savedAt, size: 480 }],
    [`cells:${shelf}${savedAt}`, cells],
  ];
  await lab.click(5, 5);
  await lab.stored();
  const boards = Array.from({ length: 199 }, (_, index) => record("board", index + 2));
  await store(page, Object.fromEntries([record("pattern", 1), ...boards].flat()));
  await lab.press("Clear");
  await lab.stored();
  const cards = await lab.earlierBoards();
  await expect(cards).toHaveCount(199);
  await expect(cards.last()).toContainText("Old 3.");
  await expect(page.locator("#my-patterns .open")).toContainText("Old 1.");
});
