// `npm run bench:load`: the size of a first visit, and its time to a first click on a 10 Mbit/s line.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serve } from "../cli/server.js";
import { CHROMIUM_FLAGS, setUpChromium } from "../scripts/browsers.mjs";
import { root } from "../scripts/run.mjs";

const LINE = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const VISITS = 5;

const site = await serve(join(root, "dist"), 0);

/** The site as a host with or without gzip sends it. @param {(content: Buffer) => Buffer} [pack] */
async function host(pack) {
  /** @type {Map<string, { headers: Record<string, string>, body: Buffer }>} */
  const sent = new Map();
  const server = createServer(async ({ url = "/" }, response) => {
    let file = sent.get(url);
    if (!file) {
      const original = await fetch(new URL(url, site.url));
      const content = Buffer.from(await original.arrayBuffer());
      const headers = {
        "content-type": original.headers.get("content-type") ?? "",
        ...(pack && { "content-encoding": "gzip" }),
      };
      file = { headers, body: pack?.(content) ?? content };
      sent.set(url, file);
    }
    response.writeHead(200, file.headers).end(file.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, sent, close: () => server.close().closeAllConnections() };
}

/** From the request for the page until a click has changed the population. @param {import("@playwright/test").Browser} browser @param {string} url */
async function secondsToFirstClick(browser, url) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", LINE);
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector("body:not(.starting) #population"));
  const before = await page.textContent("#population");
  await page.mouse.click(600, 400);
  await page.waitForFunction((text) => document.getElementById("population")?.textContent !== text, before);
  const seconds = await page.evaluate(() => performance.now() / 1000);
  await page.close();
  return seconds;
}

setUpChromium();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: CHROMIUM_FLAGS });
for (const [name, pack] of Object.entries({ "with gzip": gzipSync, "without compression": undefined })) {
  const { url, sent, close } = await host(pack);
  const times = [];
  for (let visit = 0; visit < VISITS; visit++) times.push(await secondsToFirstClick(browser, url));
  const bytes = [...sent.values()].reduce((sum, { body }) => sum + body.length, 0);
  console.log(
    `${name}: ${Math.round(bytes / 1000)} kB, and a first click after ${times.sort((a, b) => a - b)[VISITS >> 1]?.toFixed(2)} s`,
  );
  close();
}
await browser.close();
site.close();
