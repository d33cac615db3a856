import { gzipSync } from "node:zlib";
import { expect, GLIDER, test } from "./lab.js";

test("opens by picker, drop and paste", async ({ lab, page }) => {
  const choosing = page.waitForEvent("filechooser");
  await lab.press("Open");
  await (await choosing).setFiles({
    name: "row.mc.gz",
    mimeType: "application/gzip",
    buffer: gzipSync("[M2]\n#G 9\n***$\n4 0 0 0 1"),
  });
  await lab.shows(9, 3);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["OO\nOO"], "block.cells"));
    return transfer;
  });
  await lab.board.dispatchEvent("drop", { dataTransfer });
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
  await expect(lab.setting).toContainText("Life · ");
  await lab.press("Born with 6");
  await expect(lab.field("Rule")).toHaveValue("B36/S23");
  await lab.press(/^Brian’s Brain/);
  await expect(lab.setting).toHaveText(/Brian’s Brain · .* torus/);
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
  await expect(lab.setting).toHaveText("Life · 30×256 Klein bottle");
  await lab.field("Width").fill("12");
  await lab.press("Apply");
  await expect(page.getByRole("dialog")).toContainText("cut off 8 of its 20 cells");
  await lab.press("Close");
  await lab.shows(0, 20);
  await lab.press("Apply", "Cut the pattern");
  await lab.shows(0, 12);
  await page.getByLabel("Shape").selectOption("Infinite plane");
  await lab.press("Apply");
  await expect(lab.setting).toHaveText("Life · infinite plane");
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
