import AxeBuilder from "@axe-core/playwright";
import { expect, GLIDER, onDisk, test } from "./lab.js";

const POST = `Look at these!\n[code]\n#N First\nx = 3, y = 3, rule = B3/S23\n${GLIDER}\n[/code]\nand\n[code]\nx = 3, y = 1, rule = B36/S23\n3o!\n[/code]\nThanks.`;
const isAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

test("a post with several patterns gives a chooser, which can be had again", async ({ lab, page }) => {
  await lab.choose(POST, "post.txt");
  await expect(page.getByRole("dialog")).toContainText("Choose from 2 patterns");
  await isAccessible(page);
  await lab.shows(0, 5);
  await page.getByRole("button", { name: /3 cells/ }).click();
  await lab.shows(0, 3);
  await expect(lab.setting).toContainText("HighLife");
  await lab.press("Choose another", /^First/);
  await expect(page.locator("#name")).toHaveText("First");
});

test("among several files, one that cannot be read is named", async ({ lab, page }) => {
  const files = [onDisk("a.rle", GLIDER), onDisk("list.txt", "Milk\n...\nEggs"), onDisk("b.cells", "OO\nOO")];
  await lab.chooseFiles(...files);
  await expect(page.getByRole("dialog")).toContainText(/Choose from 2 patterns.*1 could not be read.*list\.txt/s);
  await lab.press("Stamp b");
  await expect(page.getByRole("dialog")).toBeHidden();
  await lab.frames();
  await lab.click(-8, -4);
  await lab.shows(0, 9);
});

test("a screenshot of a grid gives a cell for each square", async ({ lab, page }) => {
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 171, height: 137 });
    const context = canvas.getContext("2d");
    const alive = ["3,2", "4,3", "2,4", "3,4", "4,4"];
    Object.assign(context, { fillStyle: "#bbb" }).fillRect(0, 0, 171, 137);
    for (let at = 0; at < 80; at++) {
      const [x, y] = [at % 10, Math.floor(at / 10)];
      context.fillStyle = alive.includes(`${x},${y}`) ? "#114" : "#fff";
      context.fillRect(1 + x * 17, 1 + y * 17, 16, 16);
    }
    return canvas.toDataURL().split(",")[1];
  });
  await lab.choose(Buffer.from(png, "base64"), "shot.png");
  await expect(page.locator("#traced-size")).toHaveText("10 × 8, with 5 live cells");
  await isAccessible(page);
  await lab.field("Brightness between dead and alive").fill("1");
  await expect(page.locator("#traced-size")).toContainText("0 live cells");
  await lab.field("Brightness between dead and alive").fill("128");
  await lab.press("Use these cells");
  expect(await lab.cells()).toBe(GLIDER);
  await lab.choose(Buffer.from(png, "base64").subarray(0, 20), "shot.png");
  await expect(lab.alert).toContainText("cannot show it as an image");
  await lab.shows(0, 5);
});

test("a screenshot of the board opens when it is resized, in JPEG, on a dark page and with a caption", async ({
  lab,
  page,
}) => {
  const gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
  await lab.choose(gun);
  await lab.shows(0, 36);
  await lab.settled();
  for (const [scale, type, margin] of [
    [1, "image/png", 0],
    [0.63, "image/jpeg", 0],
    [1.37, "image/jpeg", 60],
  ]) {
    const copy = await lab.board.evaluate(
      (image, [scale, type, margin]) => {
        const [width, height] = [image.width * scale, image.height * scale].map(Math.round);
        const canvas = Object.assign(document.createElement("canvas"), {
          width: width + 2 * margin,
          height: height + 2 * margin,
        });
        const context = canvas.getContext("2d");
        Object.assign(context, { fillStyle: "#111" }).fillRect(0, 0, canvas.width, canvas.height);
        context.drawImage(image, margin, margin, width, height);
        Object.assign(context, { font: "22px sans-serif" }).fillText(
          "Figure 1: a glider gun",
          margin + 40,
          margin + 30,
        );
        return canvas.toDataURL(type, 0.7).split(",")[1];
      },
      [scale, type, margin],
    );
    await lab.press("Clear");
    await lab.choose(Buffer.from(copy, "base64"), "shot");
    await expect(page.locator("#traced-size")).toContainText("with 36 live cells");
    await lab.press("Use these cells");
    expect((await lab.cells()).replaceAll("\n", "")).toBe(gun);
  }
});

test("an image with no grid says so, and a grid can be laid by hand", async ({ lab, page }) => {
  const discs = [
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ].map(
    ([x, y], index) => `<circle cx="${150 + 100 * x + 9 * index - 18}" cy="${150 + 100 * y}" r="${31 + 4 * index}"/>`,
  );
  const blot = '<path d="M420 20l70 440h-40z"/>';
  await lab.choose(
    `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500">${discs.join("")}${blot}</svg>`,
    "discs.svg",
  );
  await expect(page.locator("#grid-found")).toContainText("No clear grid");
  await expect(lab.button("Use these cells")).toBeHidden();
  await isAccessible(page);
  const { x, y, width, height } = await page.locator("#grid-overlay").boundingBox();
  const at = (share) => [
    x + width / 2 + share * Math.min(width, height),
    y + height / 2 + share * Math.min(width, height),
  ];
  await page.mouse.move(...at(-0.3));
  await page.mouse.down();
  await page.mouse.move(...at(0.3));
  await page.mouse.up();
  await lab.field("Columns").fill("3");
  await expect(page.locator("#traced-size")).toHaveText("3 × 3, with 5 live cells");
  await lab.press("Use these cells");
  expect(await lab.cells()).toBe(GLIDER);
});

test("a description is edited, kept, and copied for a forum with marks and script", async ({ lab, page }) => {
  const body = "x = 4, y = 3, rule = LifeHistory\n.A.D$2.C$3A!";
  await lab.choose(`Hi all,\n[code]\n#C [[ ZOOM 20 STARS ]]\n${body}\n[/code]\nBye`, "chat.txt");
  await lab.press(/^chat/);
  await expect(page.locator("#not-run")).toContainText("STARS");
  await lab.press("Edit name and comments");
  await lab.field("Author").fill("<b>Me</b>");
  await isAccessible(page);
  await lab.keys("Escape");
  await lab.stored();
  await lab.visit();
  await lab.press("Copy for a forum");
  await expect(lab.notice).toContainText("ready to post");
  const post = await lab.clipboard();
  expect(post).toMatch(/^\[code\]\n.*#N chat\n#O <b>Me<\/b>\n#C \[\[ ZOOM 20 STARS \]\]\n/s);
  expect(post).toContain(`${body}\n[/code]`);
  expect(post).not.toMatch(/Hi all|Bye/);
});

const SCRIPTED = `#C [[ AUTOSTART GPS 60 STEP 7 STOP 50 THEME Fire LABEL 1 -3 28 "<img src=x>" ]]\nx = 3, y = 3\n${GLIDER}`;

test("a script plays, stops, and changes no setting for good", async ({ lab, page }) => {
  await lab.choose(SCRIPTED);
  await lab.shows(50);
  await expect(lab.button("Play")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "ember");
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", "420 generations a second");
  await lab.open(GLIDER);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "lagoon");
  await expect(lab.field("Speed")).toHaveAttribute("aria-valuetext", "10 generations a second");
});

test("a script stops at its mark also when the machine is behind", async ({ lab }) => {
  // The marks differ by a few milliseconds of work, so that some are reached between two requests.
  for (const stop of [900, 940, 980, 1020, 1060, 1100, 1140, 1180]) {
    await lab.choose(
      `#C [[ AUTOSTART GPS 60 STEP 5000 STOP ${stop} ]]\nx = 4, y = 3, rule = B2/S:T4000,4000\n2obo$b3o$o!`,
    );
    await lab.shows(stop);
    await expect(lab.button("Play")).toBeVisible();
    await lab.settled();
    await lab.shows(stop);
  }
});

test("with reduced motion a script starts nothing, and its label is drawn as text", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open(SCRIPTED);
  await lab.settled();
  await lab.shows(0);
  const labelled = await lab.picture();
  await lab.press(/^sample/);
  await expect(page.getByRole("dialog")).toContainText("Labels: <img src=x>");
  await lab.field("Run its script").uncheck();
  await expect.poll(() => lab.picture()).not.toBe(labelled);
});

test("an embedded board runs its script", async ({ page, site }) => {
  await page.goto(`${site}examples.html`);
  await page.evaluate((textContent) => {
    document.body.replaceChildren(Object.assign(document.createElement("life-lab"), { textContent }));
  }, SCRIPTED);
  await expect(page.getByLabel("Generation")).toHaveText("50");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});
