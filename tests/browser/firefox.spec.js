// The paths where browsers differ most, in Firefox.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { test as base, expect, GARDEN } from "./lab.js";

const SAVING_MS = 1000;

class Tab {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.page.waitForSelector("body:not(.starting)");
    return this;
  }

  text(id) {
    return this.page.$eval(`#${id}`, (element) => element.textContent);
  }

  shows(id, text) {
    return expect.poll(() => this.text(id)).toContain(`${text}`);
  }

  hasCells(population) {
    return expect.poll(() => this.text("population")).toBe(`${population}`);
  }

  async press(name) {
    await this.page.bringToFront();
    await this.page.click(`button[title^="${name}"]`);
  }

  async withCtrl(key) {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** Five cells in a row, on an empty board. */
  async drawAfresh() {
    await this.press("Clear");
    await this.hasCells(0);
    await this.page.mouse.move(400, 300);
    await this.page.mouse.down();
    await this.page.mouse.move(400 + 4 * Number.parseInt(await this.text("scale"), 10), 300);
    await this.page.mouse.up();
    await this.hasCells(5);
  }

  async reload() {
    await new Promise((resolve) => setTimeout(resolve, SAVING_MS));
    await this.page.bringToFront();
    await this.page.reload();
    await this.ready();
  }
}

const test = base.extend({
  firefox: async ({ site }, use) => {
    const downloads = mkdtempSync(join(tmpdir(), "lifelab-downloads-"));
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    });
    const openTab = async () => {
      const page = await browser.newPage();
      await page.goto(site);
      return new Tab(page).ready();
    };
    await use({ openTab, downloads });
    await browser.close();
    rmSync(downloads, { recursive: true });
  },
});

test.skip(!process.env.FIREFOX, "Firefox was not found; set FIREFOX to its path.");

test("Firefox draws, plays and keeps the board", async ({ firefox }) => {
  const tab = await firefox.openTab();
  await tab.hasCells(GARDEN);
  await tab.drawAfresh();
  await tab.press("Play");
  await expect.poll(async () => Number(await tab.text("generation"))).toBeGreaterThan(5);
  await tab.press("Reset");
  await tab.hasCells(5);
  await tab.reload();
  await tab.hasCells(5);
});

test("Firefox copies, pastes and downloads", async ({ firefox }) => {
  const tab = await firefox.openTab();
  await tab.drawAfresh();
  await tab.withCtrl("a");
  await tab.withCtrl("c");
  await tab.shows("notice", "Copied as RLE");
  await tab.press("Clear");
  await tab.hasCells(0);
  await tab.withCtrl("v");
  await tab.hasCells(5);
  await tab.press("Save");
  const saved = () =>
    readdirSync(firefox.downloads)
      .filter((name) => name.endsWith(".rle"))
      .map((name) => readFileSync(join(firefox.downloads, name), "utf8"));
  await expect.poll(() => saved().join()).toContain("rule = B3/S23:T84,48\n5o!");
});

test("in Firefox two tabs keep their own boards", async ({ firefox }) => {
  const first = await firefox.openTab();
  await first.drawAfresh();
  await first.reload();
  const second = await firefox.openTab();
  await second.hasCells(5);
  await first.press("Clear");
  await first.reload();
  await first.hasCells(0);
  await second.reload();
  await second.hasCells(5);
});

test("Firefox searches soups, and keeps the search", async ({ firefox }) => {
  const tab = await firefox.openTab();
  const openPanel = async () => {
    await tab.press("More");
    await tab.page.waitForSelector('button[title^="Search"]');
    await tab.press("Search");
    return tab.page.waitForSelector("#search .primary");
  };
  await (await openPanel()).click();
  await tab.page.waitForSelector("#finds .drawing path");
  await tab.page.click("#search .primary");
  await tab.shows("pace", "Paused");
  const soups = await tab.text("soups");
  await tab.reload();
  await openPanel();
  await tab.shows("soups", soups);
});
