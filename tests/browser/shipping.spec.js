import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, Lab, ROOT, test } from "./lab.js";

test.use({ serviceWorkers: "allow" });

const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("it can be installed, and works with the server stopped", async ({ page, context, copy }) => {
  const lab = await new Lab(page).visit(copy.url);
  await isControlled(page);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await lab.press("Step");
  await lab.settled();
  copy.close();
  await (await lab.visit()).shows(1);
  await lab.open("3o!");
  await lab.shows(0, 3);
  const opening = context.waitForEvent("page");
  await lab.press("Learn", "Manual");
  const manual = await opening;
  await expect(manual.getByRole("img").first()).toHaveJSProperty("naturalWidth", 1100);
  await manual.getByRole("link", { name: "Glossary" }).first().click();
  await expect(manual.getByRole("heading", { name: "Glossary" })).toBeVisible();
});

test("a download that fails is tried again, until the offline copy is whole", async ({ page, copy }) => {
  const file = join(copy.folder, /assets\/reader-[\w-]+\.js/.exec(readFileSync(join(copy.folder, "sw.js"), "utf8"))[0]);
  renameSync(file, `${file}.away`);
  await page.addInitScript(() => {
    const { register } = ServiceWorkerContainer.prototype;
    window.failure = new Promise((resolve) => {
      navigator.serviceWorker.register = async (url) => {
        const registration = await register.call(navigator.serviceWorker, url);
        registration.installing?.addEventListener("statechange", ({ target }) => resolve(target.state));
        return registration;
      };
    });
  });
  const lab = await new Lab(page).visit(copy.url);
  expect(await page.evaluate("failure")).toBe("redundant");
  renameSync(`${file}.away`, file);
  await isControlled(page);
  copy.close();
  await (await lab.visit()).open("3o!");
});

test("from a file, or in a browser that cannot run the script, a sentence says what is needed", async ({
  page,
  site,
}) => {
  await page.goto(pathToFileURL(join(ROOT, "dist", "index.html")).href);
  await expect(page.getByText("not from a file on the disk")).toBeInViewport();
  await page.route("**/assets/index-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "new syntax!" }),
  );
  await page.goto(site);
  await expect(page.getByText("Safari 16.4 or later")).toBeVisible();
});

test("a new version waits until it is asked for, and keeps even a linked board as it is", async ({ page, copy }) => {
  const lab = await new Lab(page).visit(copy.url);
  await isControlled(page);
  const rewrite = (file, from, to) =>
    writeFileSync(join(copy.folder, file), readFileSync(join(copy.folder, file), "utf8").replace(from, to));
  rewrite("index.html", "<title>Life Lab", "<title>Newer Lab");
  rewrite("sw.js", /[0-9a-f]{16}/, "newer");
  await lab.visit();
  await expect(page).toHaveTitle(/^Life Lab/);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(lab.button("Update")).toBeVisible();
  await page.goto(`${copy.url}#${readFileSync(join(ROOT, "tests/fixtures/link-v1.txt"))}`.trim());
  await lab.shows(12);
  await lab.press("Step", "Patterns", "Close", "Update");
  await expect(page).toHaveTitle(/^Newer Lab/);
  await lab.shows(13);
});

test("a host's stand-in for a missing script is never kept", async ({ page, copy }) => {
  await new Lab(page).visit(copy.url);
  await isControlled(page);
  const read = (file) => readFileSync(join(copy.folder, file), "utf8");
  const script = /assets\/worker-[\w-]+\.js/.exec(read("sw.js"))[0];
  writeFileSync(join(copy.folder, "sw.js"), read("sw.js").replace(/[0-9a-f]{16}/, "newer"));
  writeFileSync(join(copy.folder, script), read("index.html"));
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return [installing.state, (await caches.keys()).length];
  });
  expect(outcome).toEqual(["redundant", 1]);
  await new Lab(page).visit();
});

test("the manifest has icons of 192 and 512 pixels, and no style needs light-dark()", () => {
  const read = (file) => readFileSync(join(ROOT, "dist", file));
  const pictures = JSON.parse(read("manifest.webmanifest")).icons.filter(({ type }) => type === "image/png");
  expect(pictures.map(({ src }) => read(src).readUInt32BE(16))).toEqual([192, 512]);
  const styles = /assets\/[\w-]+\.css/.exec(read("index.html"))[0];
  for (const file of ["life-lab.js", "examples.css", styles]) expect(`${read(file)}`).not.toContain("light-dark(");
});

test("minimal.html toggles, steps, plays, pauses and colours", async ({ page, site }) => {
  await page.goto(`${site}minimal.html`);
  const [lab, figures] = [new Lab(page), page.locator("#figures")];
  const read = async () => (await figures.textContent()).match(/\d+/g).map(Number);
  await expect(figures).toContainText("Generation 0");
  const [[, population], before] = [await read(), await lab.colourAt(0, 0)];
  await lab.click(0, 0);
  await expect.poll(async () => Math.abs((await read())[1] - population)).toBe(1);
  expect(await lab.colourAt(0, 0)).not.toBe(before);
  await lab.press("Step");
  await expect(figures).toContainText("Generation 1,");
  const plain = await lab.picture();
  await lab.press("Colourful");
  expect(await lab.picture()).not.toBe(plain);
  await lab.press("Play");
  await expect.poll(async () => (await read())[0]).toBeGreaterThan(9);
  await lab.press("Pause");
  const paused = await read();
  await lab.frames();
  expect(await read()).toEqual(paused);
});
