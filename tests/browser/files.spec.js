import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, GLIDER, onDisk, ROOT, test } from "./lab.js";

test("opens by picker, drop and paste", async ({ lab, page }) => {
  const choosing = page.waitForEvent("filechooser");
  await lab.press("Open");
  await (await choosing).setFiles(onDisk("row.mc.gz", gzipSync("[M2]\n#G 9\n***$\n4 0 0 0 1")));
  await lab.shows(9, 3);
  await lab.drop(onDisk("block.cells", "OO\nOO"));
  await lab.shows(0, 4);
  await lab.press("Clear");
  await lab.shows(0, 0);
  await lab.paste(`x = 3, y = 3, rule = HighLife\n${GLIDER}`);
  await lab.shows(0, 5);
  await expect(lab.setting).toHaveText("HighLife · infinite plane");
});

test("a bad file gets a message and the board stays", async ({ lab }) => {
  await lab.choose("x = 3, y = 3\nbo$2b?o$3o!");
  await expect(lab.alert).toContainText("Line 2");
  await lab.shows(0, 5);
  await lab.choose("x = 3, y = 1\n3o");
  await expect(lab.notice).toContainText("no closing");
  await expect(lab.alert).toBeHidden();
});

test("names and comments are shown as text, and survive saving", async ({ lab, page }) => {
  await lab.choose(`#N <img src=x>\n#O <b>Ada</b>\n#C <script>1</script> [[ ZOOM 8 ]]\nx = 3, y = 3\n${GLIDER}`);
  await lab.press(/<img src=x>/);
  await expect(page.getByRole("dialog")).toHaveText(/<img src=x>.*<b>Ada<\/b><script>1<\/script>\s*Run its script$/s);
  await lab.press("Close");
  expect(`${await lab.download("Save")}`).toContain(
    "#N <img src=x>\n#O <b>Ada</b>\n#C <script>1</script> [[ ZOOM 8 ]]\n",
  );
});

test("exports each format, or says why it cannot", async ({ lab }) => {
  for (const [name, start] of [
    [/^Macrocell/, "[M2]"],
    [/^Plaintext/, "!Name: R-pentomino"],
    [/^Life 1.06/, "#Life 1.06"],
  ]) {
    expect(`${await lab.download("Export", name)}`.startsWith(start)).toBe(true);
  }
  await lab.open("x = 1, y = 1, rule = B36/S23\no!");
  await lab.press("Export", /^Plaintext/);
  await expect(lab.alert).toContainText("cannot hold the rule B36/S23");
});

test("a large file shows progress and can be cancelled", async ({ lab, page }) => {
  await lab.choose(gzipSync(`x = 0, y = 0\n${`${"ob".repeat(6000)}$\n`.repeat(16_000)}!`));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await lab.press("Cancel");
  await expect(lab.button("Cancel")).toBeHidden();
  await lab.press("Step");
  await lab.shows(1, 6);
});

test("a file that is still being read does not replace a pattern chosen after it", async ({ lab, page }) => {
  await lab.choose(gzipSync(`x = 0, y = 0\n${`${"ob".repeat(6000)}$\n`.repeat(16_000)}!`));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await lab.press("Patterns", /^Pulsar/);
  await lab.shows(0, 48);
  await expect(page.getByRole("progressbar")).toBeHidden();
  await lab.settled();
  await lab.shows(0, 48);
});

test("the rule picker explains mistakes, toggles counts and names rules", async ({ lab, page }) => {
  await lab.press("Rule");
  await lab.field("Rule").fill("B39/S23");
  await expect(page.locator("#rule-check")).toContainText("cannot have 9");
  await lab.keys("Enter");
  await expect(lab.alert).toContainText("cannot have 9");
  await expect(lab.setting).toContainText("Game of Life · ");
  await lab.press("Change", "Born with 6");
  await expect(lab.field("Rule")).toHaveValue("B36/S23");
  await lab.press("Worlds", "Brian’s Brain", "With my cells");
  await expect(lab.setting).toHaveText(/Brian’s Brain · .* wrap-around grid/);
  await lab.field("Dying 1").check();
  await lab.press("Clear");
  await lab.click(0, 0);
  expect(await lab.cells()).toBe("B!");
});

test("the grid picker keeps the pattern, and asks before cutting it", async ({ lab, page }) => {
  await lab.open("20o!");
  await lab.press("Grid");
  await page.getByLabel("Shape").selectOption("Klein bottle");
  await lab.field("Width").fill("30");
  await lab.press("Apply");
  await expect(lab.setting).toHaveText("Game of Life · 30×256 Klein bottle");
  await lab.field("Width").fill("12");
  await lab.press("Apply");
  await expect(page.getByRole("dialog")).toContainText("cut off 8 of its 20 cells");
  await lab.press("Close");
  await lab.shows(0, 20);
  await lab.press("Apply", "Cut the pattern");
  await lab.shows(0, 12);
  await page.getByLabel("Shape").selectOption("Infinite plane");
  await lab.press("Apply");
  await expect(lab.setting).toHaveText("Game of Life · infinite plane");
  await lab.press("Undo", "Undo");
  await lab.shows(0, 20);
});

test("Apply leaves a grid that has not been changed as it is", async ({ lab }) => {
  await lab.press("Grid");
  for (const grid of ["T40,30+5", "K40,30*", "K40*+1,30", "T40-3,30"]) {
    await lab.open(`x = 1, y = 1, rule = B3/S23:${grid}\no!`);
    await lab.press("Apply");
    expect(`${await lab.download("Save")}`).toContain(`rule = B3/S23:${grid}\n`);
  }
});

test("a notice goes with its file", async ({ lab }) => {
  await lab.choose("x = 3, y = 1\n3o");
  await expect(lab.notice).toContainText("no closing");
  await lab.press("Undo");
  await lab.shows(0, 5);
  await expect(lab.notice).toBeEmpty({ timeout: 2000 });
});

/** Each frame of a picture as the browser decodes it. */
function decode(page, bytes, type) {
  return page.evaluate(
    async ([data, type]) => {
      const decoder = new ImageDecoder({ data: new Uint8Array(data), type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const canvas = Object.assign(document.createElement("canvas"), {
          width: image.displayWidth,
          height: image.displayHeight,
        });
        canvas.getContext("2d").drawImage(image, 0, 0);
        frames.push({ width: canvas.width, height: canvas.height, content: canvas.toDataURL() });
        image.close();
      }
      return { frames, repeats: decoder.tracks.selectedTrack.repetitionCount };
    },
    [[...bytes], type],
  );
}

test("saves a PNG of the view or the selection", async ({ lab, page }) => {
  await lab.open("x = 4, y = 2, rule = B3/S23:T20,10\n4o$o!");
  const png = async () => (await decode(page, await lab.download("Export", /^PNG/), "image/png")).frames;
  expect(await png()).toMatchObject([{ width: 560, height: 280 }]);
  await lab.press("Select", "All");
  expect(await png()).toMatchObject([{ width: 128, height: 64 }]);
});

test("an oscillator's GIF holds exactly one period, and another run the frames asked for", async ({ lab, page }) => {
  const gif = async () => decode(page, await lab.download("Export", "Record a GIF"), "image/gif");
  expect((await gif()).frames).toHaveLength(100);
  await lab.press("Patterns", /^Pentadecathlon Oscillator/);
  const { frames, repeats } = await gif();
  expect([frames.length, new Set(frames.map((frame) => frame.content)).size, repeats]).toEqual([15, 15, Infinity]);
});

test("a GIF has no more frames than were asked for, and leaves an open dialog alone", async ({ lab, page }) => {
  await lab.press("Patterns", /^Pentadecathlon Oscillator/, "Export");
  await lab.field("Seconds").fill("1.2");
  expect((await decode(page, await lab.download("Record a GIF"), "image/gif")).frames).toHaveLength(12);
  await lab.open("x = 0, y = 0, rule = B3/S23:T400,300\n!");
  await lab.press("Random", "Export");
  await lab.field("Seconds").fill("40");
  await lab.download("Record a GIF", "More");
  await expect(page.getByRole("dialog")).toContainText("Saved pattern.gif");
});

const RULE = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
const PNG = readFileSync(join(ROOT, "www/public/icon-192.png"));
const BACKUP = readFileSync(join(ROOT, "tests/fixtures/backup-v1.json"));

test("a file is told by its content, whatever its name", async ({ lab, page }) => {
  for (const [index, name] of ["a.rle", "b.png", "c.rule", "d.json", "e"].entries()) {
    await lab.choose(`${index + 1}o!`, name);
    await lab.shows(0, index + 1);
  }
  await lab.drop(onDisk("rule.rle", RULE));
  await expect(lab.notice).toContainText("Added Drift");
  await lab.choose(PNG, "picture.rle");
  await lab.press("Use these cells");
  await expect(page.locator("#name")).toHaveText("picture");
  await lab.choose(
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h4v4H0"/></svg>',
    "drawing.txt",
  );
  await lab.press("Use it anyway");
  await lab.choose(BACKUP, "backup.png");
  await expect(lab.notice).toContainText("Restored 1 pattern");
  await lab.choose(PNG.subarray(0, 20), "cut.png");
  await expect(lab.alert).toContainText("not text, and the browser cannot show it as an image");
});

test("patterns, an image, a rule file and a backup open together", async ({ lab, page }) => {
  const files = { "a.png": "x = 2, y = 1, rule = Drift\nAB!", "b.txt": PNG, "c.rle": RULE, "d.rule": BACKUP };
  await lab.drop(...Object.entries(files).map(([name, content]) => onDisk(name, content)));
  await expect(page.getByRole("dialog")).toContainText("Choose from 1 pattern and 1 image");
  await expect(lab.notice).toContainText(/Restored 1 pattern.*Added Drift/);
  await lab.press(/^a 2 cells/);
  await expect(lab.setting).toContainText("Drift");
  await lab.press("Choose another", /^b.txt/);
  await expect(lab.button("Use these cells")).toBeVisible();
});

test("a dropped folder gives the rule that a pattern was waiting for", async ({ lab }) => {
  await lab.choose("x = 2, y = 1, rule = Drift\nAB!");
  await expect(lab.alert).toContainText("Open or drop that rule file");
  const folder = dirname(onDisk("Drift.table", RULE.split("@TABLE\n")[1]));
  writeFileSync(join(folder, "notes.txt"), "Rules that I like.");
  await lab.drop(folder);
  await lab.shows(0, 2);
});

test("no rule is replaced unasked, unapplied text outlives a reload, and a name such as Coral is one's own", async ({
  lab,
  page,
}) => {
  const [coral, text] = [RULE.replace("Drift", "Coral"), lab.field("The rule’s text")];
  const openEditor = async (button) => {
    await lab.press("Rule", "Change");
    if (!(await lab.button(button).isVisible())) await page.getByText("Rule files").press("Enter");
    await lab.press(button);
    await expect(text).toBeEditable();
  };
  await openEditor("Write a rule");
  await text.fill(coral);
  await lab.stored();
  await lab.visit();
  await openEditor("Write a rule");
  await expect(text).toHaveValue(coral);
  await lab.press("Keep and use");
  await expect(lab.setting).toContainText("Coral");
  await lab.press("Close the panel");

  await lab.open(`x = 1, y = 1, rule = Coral\nA!\n${coral.replace("1,0,0,2", "1,0,0,0")}`);
  await openEditor("Edit the rule’s text");
  await lab.press("Keep and use", "No, keep it");
  await expect(page.locator("#rule-mistake")).toContainText("You kept your own Coral");
  await text.fill(coral.replace("Coral", "LifeHistory"));
  await lab.press("Keep and use");
  await expect(page.locator("#rule-mistake")).toContainText("always means the built-in rule");
  await lab.press("Close");
  await lab.open("x = 1, y = 1, rule = Coral\nA!");
  await lab.press("Step");
  expect(await lab.cells()).toMatch(/^B!/);
});
