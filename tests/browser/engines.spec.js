// The main path, and the places where browsers differ most, in all three engines.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ENGINES } from "./engines.js";
import { test as base, expect, GARDEN, onDisk } from "./lab.js";

class Tab {
  constructor(tab) {
    Object.assign(this, tab);
  }

  /** A page that is just going cannot be asked. */
  ask(work, ...values) {
    return this.evaluate(work, ...values).catch(() => undefined);
  }

  async has(selector, isThere = true) {
    await expect.poll(() => this.ask((css) => document.querySelector(css) !== null, selector)).toBe(isThere);
  }

  ready() {
    return this.has("body:not(.starting) #play");
  }

  text(id) {
    return this.ask((id) => document.getElementById(id)?.textContent, id);
  }

  shows(id, text) {
    return expect.poll(() => this.text(id)).toContain(`${text}`);
  }

  hasCells(population) {
    return expect.poll(() => this.text("population")).toBe(`${population}`);
  }

  async press(name) {
    await this.has(`button[title^="${name}"]`);
    await this.click(`button[title^="${name}"]`);
  }

  /** WebKit's driver cannot use the pointer in a second tab. */
  pressByScript(selector) {
    return this.evaluate((css) => document.querySelector(css).click(), selector);
  }

  /** Five cells in a row, on an empty board. */
  async drawAfresh() {
    await this.press("Clear");
    await this.hasCells(0);
    const { width, height } = await this.evaluate(() =>
      document.getElementById("board").getBoundingClientRect().toJSON(),
    );
    const cell = Math.floor(0.98 * Math.min(width / 84, height / 48));
    await this.drag([400, 300], [400 + 4 * cell, 300]);
    await this.hasCells(5);
  }

  /** Until the page no longer objects to leaving. */
  stored() {
    return expect.poll(() => this.ask(() => dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(true);
  }

  async load(url) {
    await this.stored();
    await (url ? this.goto(url) : this.reload());
    await this.ready();
  }
}

for (const [name, { setting, launch }] of Object.entries(ENGINES)) {
  const test = base.extend({
    engine: async ({ site }, use) => {
      base.skip(
        setting !== undefined && !process.env[setting] && !process.env.CI,
        `Set ${setting} to the browser's path.`,
      );
      const downloads = base.info().outputPath("downloads");
      mkdirSync(downloads, { recursive: true });
      const browser = await launch(downloads);
      const openTab = async (url = site) => {
        const tab = new Tab(await browser.newTab());
        await tab.goto(url);
        await tab.ready();
        return tab;
      };
      const saved = () =>
        readdirSync(downloads, { recursive: true })
          .filter((file) => file.endsWith(".rle"))
          .map((file) => join(downloads, file));
      await use({ openTab, saved });
      await browser.close();
    },
  });

  test(`${name} draws, plays, saves, opens from the disk, reloads and shares`, async ({ engine, site }) => {
    const tab = await engine.openTab();
    await tab.hasCells(GARDEN);
    await tab.drawAfresh();
    await tab.press("Play");
    await expect.poll(async () => Number(await tab.text("generation"))).toBeGreaterThan(5);
    await tab.press("Reset");
    await tab.hasCells(5);

    await tab.withCtrl("a");
    await tab.withCtrl("c");
    await tab.shows("notice", "Copied as RLE");
    await tab.press("Save");
    await expect
      .poll(() =>
        engine
          .saved()
          .map((path) => readFileSync(path, "utf8"))
          .join(),
      )
      .toContain("rule = B3/S23:T84,48\n5o!");
    await tab.press("Clear");
    await tab.hasCells(0);
    await tab.withCtrl("v");
    await tab.hasCells(5);

    await tab.upload(onDisk("hexagons.rle", "x = 3, y = 3, rule = B/S2mH\n2o$obo$b2o!"));
    await tab.hasCells(6);
    await tab.upload(engine.saved()[0]);
    await tab.shows("name", "pattern");
    await tab.press("Step");
    await tab.hasCells(9);
    await tab.press("Share");
    await tab.shows("notice", "It holds the board");
    const link = await tab.evaluate(() => location.href);
    await tab.load();
    await tab.hasCells(9);

    await tab.press("Patterns");
    await tab.has("#classics li");
    await tab.escape();
    await tab.has("dialog", false);
    await tab.press("Random");
    await expect.poll(() => tab.evaluate(() => location.href)).toBe(site);
    await (await engine.openTab(link)).hasCells(9);
  });

  test(`in ${name} a drawing outlives another tab, and Back`, async ({ engine, site }) => {
    const first = await engine.openTab();
    await first.drawAfresh();
    await first.stored();
    await first.goto(`${site}licences.txt`);
    const second = await engine.openTab();
    await second.hasCells(5);
    await second.pressByScript('button[title^="Clear"]');
    await second.hasCells(0);
    await second.stored();

    await first.front();
    await first.back();
    await first.ready();
    await first.hasCells(5);
    await first.load();
    await first.hasCells(5);
    await second.front();
    await second.load();
    await second.hasCells(0);
  });

  test(`${name} searches soups, and keeps the search`, async ({ engine }) => {
    const tab = await engine.openTab();
    const openPanel = async () => {
      await tab.press("More");
      await tab.press("Discover objects");
      await tab.has("#search .primary");
    };
    await openPanel();
    await tab.click("#search .primary");
    await tab.has("#finds .drawing path");
    await tab.pressByScript("#search .primary");
    await tab.shows("pace", "Paused");
    const soups = await tab.text("soups");
    await new Promise((resolve) => setTimeout(resolve, 500));
    await tab.load();
    await openPanel();
    await tab.shows("soups", soups);
  });
}
