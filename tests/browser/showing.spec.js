// Export, full screen, own colours, and the embed in other people's pages.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { build } from "vite";
import { Universe } from "../../cli/library.js";
import { expect, GLIDER, Lab, overPlainHttp, PHONE, ROOT, test } from "./lab.js";

const [COLUMNS, ROWS] = [16, 9];
const TORUS = `x = 3, y = 3, rule = B3/S23:T${COLUMNS},${ROWS}\n${GLIDER}`;
const TYPES = { PNG: "image/png", "SVG for print": "image/svg+xml" };

/** The torus's cells in each of some frames, as strings of 0 and 1. */
function run(frames, step = 1) {
  const universe = Universe.parse(TORUS);
  return Array.from({ length: frames }, () => {
    const cells = universe.cells(-8, -4, COLUMNS, ROWS).join("");
    universe.advance(step);
    return cells;
  });
}

/** A file as the browser shows it: its size, the dark cells of each frame, and the RGBA of its first pixel. */
async function decode(context, site, bytes, type, fps) {
  const page = await context.newPage();
  await page.goto(`${site}licences.txt`);
  const read = async ({ data, type, fps, columns, rows }) => {
    const blob = new Blob([Uint8Array.fromBase64(data)], { type });
    const result = { frames: [] };
    const take = (image, width, height) => {
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      const cell = Math.floor(Math.min(width / columns, height / rows));
      const isDark = (_, at) => {
        const x = width / 2 + ((at % columns) + 0.5 - columns / 2) * cell;
        const y = height / 2 + (Math.floor(at / columns) + 0.5 - rows / 2) * cell;
        const [red, , , alpha] = context.getImageData(x, y, 1, 1).data;
        return Number(red < 60 && alpha > 200);
      };
      Object.assign(result, { size: [width, height], corner: [...context.getImageData(0, 0, 1, 1).data] });
      result.frames.push(Array.from({ length: columns * rows }, isDark).join(""));
    };
    const src = URL.createObjectURL(blob);
    if (type === "image/gif") {
      const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        take(image, image.displayWidth, image.displayHeight);
      }
    } else if (type.startsWith("video")) {
      const video = Object.assign(document.createElement("video"), { src });
      const next = (event) => new Promise((resolve) => video.addEventListener(event, resolve, { once: true }));
      await next("loadeddata");
      for (let frame = 0; frame < Math.round(video.duration * fps); frame++) {
        // A seek can end a moment before its frame is the one on show.
        const shown = new Promise((resolve) => {
          const look = (_, { mediaTime }) =>
            mediaTime * fps > frame - 0.5 ? resolve() : video.requestVideoFrameCallback(look);
          if (frame === 0) resolve();
          else video.requestVideoFrameCallback(look);
        });
        video.currentTime = (frame + 0.5) / fps;
        await Promise.all([next("seeked"), shown]);
        take(video, video.videoWidth, video.videoHeight);
      }
    } else {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      take(image, image.naturalWidth, image.naturalHeight);
    }
    return result;
  };
  const result = await page.evaluate(read, { data: bytes.toString("base64"), type, fps, columns: COLUMNS, rows: ROWS });
  await page.close();
  return result;
}

async function exportTorus(lab, size) {
  await lab.open(TORUS);
  await lab.press("Export");
  await lab.field("Theme").selectOption("Black and white");
  await lab.field("Size").selectOption(size);
}

async function reopenExport(lab) {
  await lab.press("Export");
  await lab.field("Theme").selectOption("Black and white");
}

test("a PNG and an SVG have the board's cells, at the size of the preview", async ({ lab, page, context, site }) => {
  await exportTorus(lab, "upright");
  await expect(page.locator("figcaption")).toHaveText("1080×1920 pixels");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  for (const [isClear, corner] of [
    [false, [255, 255, 255, 255]],
    [true, [0, 0, 0, 0]],
  ])
    for (const [button, type] of Object.entries(TYPES)) {
      await lab.field("Clear background").setChecked(isClear);
      const picture = await decode(context, site, await lab.download(button), type);
      expect(picture).toEqual({ size: [1080, 1920], frames: run(1), corner });
      await reopenExport(lab);
    }
});

test("the page and the library make the same files", async ({ lab }) => {
  await lab.open("#N sample1\nx = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!");
  const universe = Universe.parse(await lab.download("Save"));
  for (const [button, format] of [
    ["PNG", "png"],
    ["SVG for print", "svg"],
    ["Record a GIF", "gif"],
  ]) {
    await lab.press("Export");
    await lab.field("Area").selectOption("pattern");
    expect((await lab.download(button)).equals(universe.render({ format, gridLines: true })), format).toBe(true);
  }
});

for (const [type, signature, codecs] of [
  ["video/mp4", "ftyp", "avc"],
  ["video/webm", "webm", "vp"],
])
  test(`${type} has every frame, from an encoder that loads only then`, async ({ lab, page, context, site }) => {
    // A browser that has only some of the encoders.
    const limit = `{ const ask = VideoEncoder.isConfigSupported; VideoEncoder.isConfigSupported = async (it) => it.codec.startsWith("${codecs}") ? ask.call(VideoEncoder, it) : { supported: false }; }`;
    let loads = 0;
    await context.route(/assets\/video-/, async (route) => {
      loads++;
      const response = await route.fetch();
      await route.fulfill({ response, body: limit + (await response.text()) });
    });
    await exportTorus(lab, "custom");
    for (const [name, value] of Object.entries({ Width: 319, Height: 180, Seconds: 2, "Generations a frame": 3 }))
      await lab.field(name).fill(`${value}`);
    await expect(page.locator("#gif-estimate")).toContainText("319×180");
    expect(loads).toBe(0);
    const file = await lab.download("Record a video");
    await expect(lab.notice).toHaveText(`Saved sample1.${type.split("/")[1]}.`);
    expect(file.subarray(0, 64).includes(signature)).toBe(true);
    expect(await decode(context, site, file, type, 10)).toMatchObject({ size: [320, 180], frames: run(20, 3) });
  });

test("a GIF's size is told first, and a long loop is offered", async ({ lab, page, context, site }) => {
  await exportTorus(lab, "fitted");
  await lab.field("Generations a frame").fill("4");
  const loop = lab.field("GIF as a perfect loop of 144 frames");
  await expect(loop).not.toBeChecked();
  await loop.check();
  await expect(page.locator("#gif-estimate")).toContainText("about");
  const kilobytes = Number(/about ([\d.]+) kB/.exec(await page.locator("#gif-estimate").textContent())[1]);
  const file = await lab.download("Record a GIF");
  expect(Math.abs(Math.log(file.length / 1000 / kilobytes))).toBeLessThan(0.5);
  expect((await decode(context, site, file, "image/gif")).frames).toEqual(run(144, 4));
});

test("a size past the limit is refused, and a video can be cancelled", async ({ lab, page }) => {
  await exportTorus(lab, "custom");
  await lab.field("Width").fill("100000");
  await expect(lab.alert).toContainText("8192 pixels");
  await lab.field("Size").selectOption("wide");
  await lab.field("Seconds").fill("1e9");
  await lab.press("Record a video");
  await expect(lab.alert).toContainText("3600 frames");
  await lab.field("Seconds").fill("300");
  await lab.press("Record a video");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /0\./);
  await lab.press("Step", "Cancel");
  await lab.shows(1, 5);
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(lab.alert).toBeHidden();
});

test("over plain HTTP a video says what it needs", async ({ page, site }) => {
  const lab = await new Lab(page).visit(overPlainHttp(site));
  await lab.press("Export", "Record a video");
  await expect(lab.alert).toContainText("HTTPS");
});

const NASTY = "</life-lab></text><script>alert(1)</script> & 日本";
const LABELLED = `#N ${NASTY}\n#C [[ LABEL 1 -1 28 "${NASTY}" ]]\nx = 3, y = 3\n${GLIDER}`;

test("labels are text in an SVG, are drawn in a PNG, and can be left out", async ({ lab, page }) => {
  await lab.choose(LABELLED);
  await expect(page.locator("#name")).toHaveText(NASTY);
  const texts = (svg) =>
    page.evaluate((svg) => {
      const elements = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*");
      return [...elements].filter((it) => !it.children.length && it.textContent).map((it) => it.textContent);
    }, `${svg}`);
  expect(await texts(await lab.download("Export", "SVG for print"))).toEqual([NASTY, NASTY, NASTY]);
  const lettered = await lab.download("Export", "PNG");
  await lab.press("Export");
  await lab.field("Labels").uncheck();
  expect(await texts(await lab.download("SVG for print"))).toEqual([NASTY]);
  expect((await lab.download("Export", "PNG")).length).toBeLessThan(lettered.length - 1000);
});

test("own colours are kept, travel in a link, and leave the visitor's own alone", async ({ lab, browser, site }) => {
  await lab.press("Themes", "Own colours");
  await lab.fillAtOnce({ Cells: "#12ab34", Background: "#301040" });
  await expect.poll(() => lab.pixelsOf(0x12ab34)).toBeGreaterThan(1000);
  await lab.stored();
  await lab.visit();
  await expect.poll(() => lab.pixelsOf(0x301040)).toBeGreaterThan(1000);
  await lab.press("Share");
  await expect(lab.notice).toContainText("Link copied");
  const friend = await new Lab(await browser.newPage()).visit(await lab.clipboard());
  await expect.poll(() => friend.pixelsOf(0x12ab34)).toBeGreaterThan(1000);
  await friend.press("Themes");
  await expect(friend.field("Cells")).toHaveValue("#12ab34");
  await friend.visit(site);
  await friend.settled();
  expect(await friend.pixelsOf(0x12ab34)).toBe(0);
  await friend.visit(await lab.clipboard());
  await friend.press("Themes");
  await friend.fillAtOnce({ Cells: "#ab1234", Trail: "#0000ff" });
  await expect.poll(() => friend.pixelsOf(0xab1234)).toBeGreaterThan(1000);
  await expect(friend.field("Background")).toHaveValue("#301040");
  await lab.press("Themes", "Ember");
  await expect.poll(() => lab.pixelsOf(0x12ab34)).toBe(0);
});

test("full screen shows only the board, stays awake, and its controls fade", async ({ lab, page }) => {
  await page.evaluate(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => ({ number: window.locks++, release: () => window.locks-- });
  });
  const state = () => page.evaluate(() => [document.fullscreenElement !== null, window.locks]);
  const controls = page.locator("#full-screen-controls");
  await lab.press("More", "Full screen");
  await expect.poll(state).toEqual([true, 1]);
  expect(await lab.board.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  expect((await new AxeBuilder({ page }).disableRules("page-has-heading-one").analyze()).violations).toEqual([]);
  await expect(controls).toHaveCSS("opacity", "0");
  await page.mouse.move(50, 50);
  await expect(controls).toHaveCSS("opacity", "1");
  for (const leave of [
    () => lab.press("Leave"),
    () => lab.keys("i"),
    () => page.evaluate("document.exitFullscreen()"),
  ]) {
    await leave();
    await expect.poll(state).toEqual([false, 0]);
    await expect(lab.button("More")).toBeVisible();
    await lab.keys("z");
    await expect.poll(state).toEqual([true, 1]);
  }
});

test.describe(() => {
  test.use(PHONE);

  test("on a phone with no full screen, the tap that wakes the controls draws nothing", async ({ lab, page }) => {
    await page.evaluate("delete Element.prototype.requestFullscreen");
    await lab.press("More", "Full screen");
    await expect(page.locator("#full-screen-controls")).toHaveCSS("opacity", "0");
    await lab.touch([[3, 3]]);
    await lab.press("Leave");
    await lab.shows(0, 5);
  });
});

test("ambient play sows a dead board, and Undo brings back what was there", async ({ lab, page }) => {
  await lab.open("x = 2, y = 1, rule = B3/S23:T40,30\n2o!");
  await lab.keys("z");
  await lab.press("Ambient");
  await expect.poll(async () => Number(await page.locator("#population").textContent())).toBeGreaterThan(20);
  await lab.press("Leave", "Undo");
  await lab.shows(0, 2);
});

test("a posted link has a title, a description and a picture", async ({ lab, page, site }) => {
  const content = (name) => lab.page.locator(`meta[property="og:${name}"]`).getAttribute("content");
  expect(await content("title")).toContain("Life Lab");
  expect(await content("description")).toContain("cells");
  const png = await (await page.request.get(new URL(await content("image"), site).href)).body();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)].join()).toBe(
    [await content("image:width"), await content("image:height")].join(),
  );
});

const EMBEDDING = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
const exampleUnder = (heading) => new RegExp(`## ${heading}\n.*?\`\`\`\\w+\n(.*?)\`\`\``, "s").exec(EMBEDDING)[1];

async function post(page, copy, markup) {
  writeFileSync(join(copy.folder, "post.html"), `<!doctype html><meta charset="utf-8">${markup}`);
  await page.goto(`${copy.url}post.html`);
  return page.locator("life-lab");
}

/** How many pixels have a colour in each quarter of an embedded board. */
const quarters = (board, colour) =>
  board.locator("canvas").evaluate((canvas, colour) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [view, counts] = [new DataView(data.buffer), [0, 0, 0, 0]];
    for (let at = 0; at < width * height; at++)
      if (view.getUint32(4 * at) >>> 8 === colour)
        counts[2 * (at >= (width * height) / 2) + (at % width >= width / 2)]++;
    return counts;
  }, colour);

test("Share's embed code runs on another site, and a name stays text", async ({ lab, page, context, copy }) => {
  await lab.choose(LABELLED);
  await expect(page.locator("#name")).toHaveText(NASTY);
  await lab.press("Themes", "Own colours", "Share", "Copy embed code");
  await expect(lab.notice).toContainText("Embed code copied");
  const blog = await context.newPage();
  const board = await post(blog, copy, await lab.clipboard());
  await expect(board.getByLabel("Generation")).not.toHaveText("0");
  await expect(board.getByRole("img")).toHaveAccessibleName(`Game of Life board: ${NASTY}`);
  await expect(blog.locator("script")).toHaveCount(1);
  expect(Math.max(...(await quarters(board, 0xffd166)))).toBeGreaterThan(100);
});

test("the page background of the docs fills the window, also a larger one", async ({ page, copy }) => {
  await page.setViewportSize({ width: 500, height: 400 });
  const board = await post(
    page,
    copy,
    `${exampleUnder("A page background").replace("/lifelab/", "/")}<a href="#hit">Link</a>`,
  );
  for (const size of [page.viewportSize(), { width: 1200, height: 700 }]) {
    await page.setViewportSize(size);
    await expect.poll(() => board.locator("canvas").boundingBox()).toEqual({ x: 0, y: 0, ...size });
    await expect.poll(() => board.locator("canvas").evaluate((canvas) => canvas.width)).toBe(size.width);
    await expect.poll(async () => Math.min(...(await quarters(board, 0x2f4a7a)))).toBeGreaterThan(1000);
    // The colour beyond a grid's edge.
    expect(await quarters(board, 0x0e1524)).toEqual([0, 0, 0, 0]);
  }
  await expect(page.getByRole("button")).toHaveCount(0);
  await page.getByRole("link").click();
  await board.evaluate((element) => element.style.setProperty("--life-lab-cells", "rebeccapurple"));
  await expect.poll(async () => Math.min(...(await quarters(board, 0x663399)))).toBeGreaterThan(1000);
});

test("an embed has a theme, parts, reset() and an event for each generation", async ({ page, copy }) => {
  const style = "<style>life-lab::part(play) { background: rgb(1, 2, 3) }</style>";
  const markup = `<script type="module" src="life-lab.js"></script>${style}<life-lab theme="pink" speed="60">3o!</life-lab>`;
  const board = await post(page, copy, markup);
  await expect(page.getByRole("alert")).toContainText("“pink”");
  await board.evaluate((element) => element.setAttribute("theme", "ember dark"));
  await expect.poll(async () => Math.min(...(await quarters(board, 0x1f1411)))).toBeGreaterThan(1000);
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(board.getByRole("button", { name: "Play" })).toHaveCSS("background-color", "rgb(1, 2, 3)");
  const heard = await board.evaluate(async (element) => {
    const heard = [];
    await new Promise((resolve) => {
      element.addEventListener("generation", ({ detail }) => heard.push(detail) === 20 && resolve());
      element.play();
    });
    await element.reset();
    return heard;
  });
  const generations = [...Array.from({ length: heard.length - 1 }, (_, index) => index + 1), 0];
  expect(heard).toEqual(generations.map((generation) => ({ generation, population: 3 })));
});

test("the React component of the docs runs, and follows its props", async ({ page, copy }, { outputDir }) => {
  const app = `${exampleUnder("In React")}
    import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    const root = createRoot(document.querySelector("main"));
    (window.show = (pattern) => root.render(<StrictMode><Life pattern={pattern} /></StrictMode>))("Glider");`;
  const entry = test.info().outputPath("app.jsx");
  writeFileSync(entry, app);
  await build({
    configFile: false,
    root: outputDir,
    logLevel: "error",
    oxc: { jsx: { importSource: "react" } },
    build: {
      outDir: copy.folder,
      emptyOutDir: false,
      rolldownOptions: { input: entry, output: { entryFileNames: "app.js" } },
    },
  });
  const scripts = ["life-lab.js", "app.js"].map((name) => `<script type="module" src="${name}"></script>`).join("");
  await post(page, copy, `${scripts}<main></main>`);
  await expect(page.locator("figcaption")).toContainText(/Generation \d\d+ has 5 cells/);
  await page.evaluate('show("Blinker")');
  await expect(page.locator("figcaption")).toContainText("has 3 cells");
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.locator("figcaption")).toContainText("Generation 0 has 3 cells");
});
