// Chromium, Firefox and WebKit behind one small interface. Each launcher takes the folder for downloads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { CHROMIUM_FLAGS } from "../../scripts/browsers.mjs";

const SCREEN = { width: 1280, height: 800 };

async function byPuppeteer(options) {
  const browser = await puppeteer.launch({ defaultViewport: SCREEN, ...options });
  const tabOf = (page) => ({
    front: () => page.bringToFront(),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    // A page that comes from the page cache has no load to wait for, and the one that goes may not answer.
    back: () => page.evaluate(() => history.back()).catch(() => {}),
    evaluate: (work, ...values) => page.evaluate(work, ...values),
    click: (selector) => page.click(selector),
    upload: async (path) => (await page.$("input[type=file]")).uploadFile(path),
    escape: () => page.keyboard.press("Escape"),
    async drag([x, y], to) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    },
    async withCtrl(key) {
      const modifier = process.platform === "darwin" ? "Meta" : "Control";
      await page.keyboard.down(modifier);
      await page.keyboard.press(key);
      await page.keyboard.up(modifier);
    },
  });
  return { newTab: async () => tabOf(await browser.newPage()), close: () => browser.close() };
}

async function webkit(downloads) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const display = `:${`${await once(screen.stdout, "data")}`.trim()}`;
  // Downloads land in the home folder.
  const env = { ...process.env, DISPLAY: display, HOME: downloads };
  const service = new DriverService.Builder("WebKitWebDriver").setLoopback(true).setEnvironment(env).build();
  const driver = await new Builder()
    .usingServer(await service.start())
    .withCapabilities({
      browserName: "MiniBrowser",
      "webkitgtk:browserOptions": {
        binary: process.env.WEBKIT,
        args: ["--automation"],
      },
    })
    .build();
  const tabOf = (handle) => ({
    front: () => driver.switchTo().window(handle),
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    back: () => driver.navigate().back(),
    evaluate: (work, ...values) => driver.executeScript(work, ...values),
    click: (css) => driver.findElement({ css }).click(),
    upload: (path) => driver.findElement({ css: "input[type=file]" }).sendKeys(path),
    escape: () => driver.actions().sendKeys(Key.ESCAPE).perform(),
    drag: ([x, y], [toX, toY]) => driver.actions().move({ x, y }).press().move({ x: toX, y: toY }).release().perform(),
    withCtrl: (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform(),
  });
  let tabs = 0;
  return {
    async newTab() {
      // A tab behind another gets no frames.
      if (tabs++ > 0) await driver.switchTo().newWindow("window");
      return tabOf(await driver.getWindowHandle());
    },
    async close() {
      await driver.quit().finally(() => service.kill());
      screen.kill();
    },
  };
}

export const ENGINES = {
  Chromium: {
    launch: (downloadPath) =>
      byPuppeteer({
        executablePath: process.env.CHROMIUM ?? chromium.executablePath(),
        args: [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
        downloadBehavior: { policy: "allow", downloadPath },
      }),
  },
  Firefox: {
    setting: "FIREFOX",
    launch: (downloads) =>
      byPuppeteer({
        browser: "firefox",
        executablePath: process.env.FIREFOX,
        extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
      }),
  },
  WebKit: { setting: "WEBKIT", launch: webkit },
};
