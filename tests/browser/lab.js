// The page as a person sees it, for the tests to use.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../cli/server.js";
import { PLAIN_HOST } from "./playwright.config.js";

export { expect };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const GLIDER = "bo$2bo$3o!";

export const R_PENTOMINO = "b2o$2o$bo!";
/** The population of the first screen. */
export const GARDEN = 259;

/** The size of a cell when a small pattern has been opened. */
const FITTED_CELL = 28;

const UNDER_MORE =
  "Write,Rule,Grid,Exact tools,Identify,Explain,Timeline,Discover objects,Keep,Save,Export,Open,Themes,Settings,All commands".split(
    ",",
  );
/** These have their buttons in panels and strips, and the tests take the short way. */
const BY_NAME = [
  "Line",
  "Mirror left–right",
  "Start from here",
  "Follow the pattern",
  "Keyboard shortcuts",
  "Copy for a forum",
];

let filesWritten = 0;

/** Writes a file in a new folder of the test's own, and gives its path. */
export function onDisk(name, content) {
  const path = base.info().outputPath(`${filesWritten++}`, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The same site under a name that is not the machine's own, and so not a secure context. */
export const overPlainHttp = (site) => site.replace("127.0.0.1", PLAIN_HOST);

export class Lab {
  constructor(page) {
    this.page = page;
    this.board = page.getByLabel("Board", { exact: true });
    this.alert = page.getByRole("alert");
    this.notice = page.locator("#notice");
    this.setting = page.locator("#setting");
  }

  /** Whether the browser would now ask before a reload. Playwright always answers that with Leave. */
  objectsToLeaving() {
    return this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  /** Like a careful person, it stays until the page lets it go, unless the page says that it cannot save. */
  async visit(url) {
    const shouldStay = async () => (await this.objectsToLeaving()) && !(await this.button("Not saved").isVisible());
    await expect.poll(shouldStay, { intervals: [10] }).toBe(false);
    await (url ? this.page.goto(url) : this.page.reload());
    await expect(this.button("Play")).toBeVisible();
    await expect(this.setting).not.toBeEmpty();
    return this;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Changes several fields before the board can answer for the first. */
  async fillAtOnce(values) {
    const entries = [];
    for (const [label, value] of Object.entries(values)) entries.push([await this.field(label).elementHandle(), value]);
    await this.page.evaluate((entries) => {
      for (const [field, value] of entries) {
        field.value = value;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }, entries);
  }

  /** Opens More if the control is kept there. A dialog that lacks it is still arriving, or about to close. */
  async reveal(control) {
    const canLook = async () => !(await this.page.getByRole("dialog").isVisible()) || (await control.isVisible());
    await expect.poll(canLook, { intervals: [20] }).toBe(true);
    if (!(await control.isVisible())) await this.button("More").click();
  }

  /** Presses buttons in turn, looking under More for those that are kept there. */
  async press(...names) {
    for (const name of names) {
      if (UNDER_MORE.includes(name)) await this.reveal(this.button(name).last());
      if (BY_NAME.includes(name) && !(await this.button(name).isVisible())) await this.command(name);
      // A dialog comes last in the page, and a button of the same name behind it cannot be pressed.
      else await (UNDER_MORE.includes(name) ? this.button(name).last() : this.button(name)).click();
      // A panel or a strip moves the board, and the next step may aim at it.
      await this.frames();
    }
  }

  /** Runs the first command that Ctrl+K finds. */
  async command(words) {
    await this.keys("ControlOrMeta+k");
    await this.field("Find a command").fill(words);
    await this.keys("Enter");
  }

  /** Lets what was just done reach the screen. */
  frames() {
    const wait = async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    };
    return this.page.evaluate(wait).catch(() => {});
  }

  /** The board's pixels that have this colour. */
  pixelsOf(colour) {
    return this.board.evaluate((canvas, wanted) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const view = new DataView(data.buffer);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += view.getUint32(at) >>> 8 === wanted;
      return count;
    }, colour);
  }

  /** Chooses the theme without ages or trails, so that the same board gives the same picture. */
  async usePlainColours() {
    await this.press("Themes", "Black and white", "Close the panel");
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async number(label) {
    return Number((await this.field(label).textContent()).replaceAll(",", ""));
  }

  async counters() {
    return { generation: await this.number("Generation"), population: await this.number("Population") };
  }

  async shows(generation, population) {
    if (generation !== undefined) await expect(this.field("Generation")).toHaveText(generation.toLocaleString("en"));
    if (population !== undefined) await expect(this.field("Population")).toHaveText(population.toLocaleString("en"));
  }

  async playPast(generation) {
    await this.press("Play");
    await expect.poll(() => this.number("Generation")).toBeGreaterThan(generation);
  }

  async pause() {
    await this.press("Pause");
    await this.settled();
    return this.number("Generation");
  }

  /** Waits until the board has stopped changing. */
  async settled() {
    let before;
    const isStill = async () => {
      const [earlier, now] = [before, `${await this.number("Generation")} ${await this.picture()}`];
      before = now;
      return earlier === now;
    };
    await expect.poll(isStill, { intervals: [150] }).toBe(true);
  }

  /** Waits until the board is still, and storage has been left alone for longer than a save is put off. */
  async stored() {
    await this.settled();
    // Reading waits for any writing that is under way.
    const timesOfSaving = async () => {
      const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await outcome(indexedDB.open("lifelab"));
      const records = await outcome(database.transaction("records").objectStore("records").getAll());
      database.close();
      return records.map((record) => record?.savedAt).join();
    };
    let before;
    const isQuiet = async () => {
      const earlier = before;
      before = await this.page.evaluate(timesOfSaving);
      return earlier === before && !(await this.objectsToLeaving());
    };
    await expect.poll(isQuiet, { intervals: [700] }).toBe(true);
  }

  /** Storage finishes no writing until the function that this gives is called. */
  async stallStorage() {
    await this.page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.isStalled = true;
      IDBObjectStore.prototype.put = function (...record) {
        const linger = () => window.isStalled && this.count().addEventListener("success", linger);
        linger();
        return put.apply(this, record);
      };
    });
    return () => this.page.evaluate("window.isStalled = false");
  }

  picture() {
    return this.board.evaluate((canvas) => canvas.toDataURL());
  }

  /** Opens files from the disk, so that the system gives them their types. */
  chooseFiles(...paths) {
    return this.page.locator("input[type=file]").setInputFiles(paths);
  }

  choose(content, name = "sample.rle") {
    return this.chooseFiles(onDisk(name, content));
  }

  /** Drops files or folders from the disk on the board. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const [x, y] = await this.point(0, 0);
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
  }

  /** Opens Patterns, and gives the cards of the Earlier boards. */
  async earlierBoards() {
    await this.press("Patterns");
    await expect(this.page.locator("#classics li").first()).toBeVisible();
    await this.press("Mine");
    return this.page.locator("#earlier-boards .open");
  }

  /** Opens a file with no name of its own, and waits until it shows. */
  async open(content) {
    this.opened = (this.opened ?? 0) + 1;
    await this.choose(content, `sample${this.opened}.rle`);
    await expect(this.page.locator("#name")).toHaveText(`sample${this.opened}`);
    await this.frames();
  }

  async paste(text) {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await this.board.focus();
    await this.keys("ControlOrMeta+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async goTo(text) {
    await this.reveal(this.field("Go to generation"));
    await this.field("Go to generation").fill(text);
    await this.keys("Enter");
  }

  async download(...buttons) {
    const arriving = this.page.waitForEvent("download");
    await this.press(...buttons);
    return readFile(await (await arriving).path());
  }

  /** The cells of the saved RLE. */
  async cells() {
    return `${await this.download("Save")}`.replace(/^(#|x =).*$/gm, "").replace(/\s/g, "");
  }

  /** A point this many fitted cells from the middle of the board. */
  async point(dx, dy) {
    const box = await this.board.boundingBox();
    return [box.x + box.width / 2 + dx * FITTED_CELL + 6, box.y + box.height / 2 + dy * FITTED_CELL + 6];
  }

  async click(dx, dy) {
    await this.page.mouse.click(...(await this.point(dx, dy)));
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...(await this.point(...from)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await this.point(...to)));
    await this.page.mouse.up({ button });
  }

  /** Each stage lists where the fingers are. */
  async touch(...stages) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of [...stages, []].entries()) {
      const touchPoints = await Promise.all(
        fingers.map(async (at, id) => this.point(...at).then(([x, y]) => ({ x, y, id }))),
      );
      const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }

  async colourAt(dx, dy) {
    return this.board.evaluate(
      (canvas, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        return canvas
          .getContext("2d")
          .getImageData((x - box.x) * devicePixelRatio, (y - box.y) * devicePixelRatio, 1, 1)
          .data.join();
      },
      await this.point(dx, dy),
    );
  }
}

export const test = base.extend({
  /** The site, served from a sub-path. */
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve(ROOT, 0);
      await use(`${server.url}dist/`);
      server.close();
    },
    { scope: "worker" },
  ],
  /** A copy of the site on a server of its own, which a test may change or stop. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  copy: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "lifelab-site-"));
    cpSync(join(ROOT, "dist"), folder, { recursive: true });
    const server = await serve(folder, 0);
    await use({ folder, ...server });
    server.close();
    rmSync(folder, { recursive: true });
  },
  /** A first visit. Any console error, or request to another host, fails the test. */
  newcomer: async ({ page, site }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
    );
    await use(await new Lab(page).visit(site));
    expect(faults).toEqual([]);
  },
  /** The same, with five cells on a torus of large ones. */
  lab: async ({ newcomer, page }, use) => {
    const { width, height } = await newcomer.board.boundingBox();
    const [columns, rows] = [width, height].map((side) => Math.floor((side * 0.98) / FITTED_CELL));
    await newcomer.choose(
      `#N R-pentomino\n#C Five cells.\nx = 3, y = 3, rule = B3/S23:T${columns},${rows}\n${R_PENTOMINO}`,
    );
    await expect(page.locator("#name")).toHaveText("R-pentomino");
    await use(newcomer);
  },
});
