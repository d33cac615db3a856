// Finds or installs the three browsers that the tests run in.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, findOnPath, runTool, say } from "./run.mjs";

export const CHROMIUM_FLAGS = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Installs Debian packages, where that needs no password. @param {string[]} names */
function installFromDebian(names) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return;
  say(`installing ${names.join(", ")}`);
  attempt("apt-get", ["update", "-qq"]);
  attempt("apt-get", ["install", "-y", "-qq", ...names], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}

/** Gives the path, and puts it in `setting`. @param {string} setting @param {() => string | undefined} find @param {string[]} packages */
function findBrowser(setting, find, packages) {
  if (!process.env[setting] && !find()) installFromDebian(packages);
  const path = process.env[setting] ?? find();
  if (path) process.env[setting] = path;
  return path;
}

/** @param {string[]} programs */
const onPath =
  (...programs) =>
  () =>
    programs.map(findOnPath).find(Boolean);

/** WebKitGTK's own small browser, if all that drives it is there too. */
function findMiniBrowser() {
  if (!["WebKitWebDriver", "Xvfb", "dbus-launch"].every(findOnPath)) return undefined;
  const libraries = readdirSync("/usr/lib").map((name) => join("/usr/lib", name));
  const folders = ["/usr/libexec", "/usr/lib", ...libraries.filter((path) => path.endsWith("-linux-gnu"))];
  const versions = ["webkit2gtk-4.1", "webkitgtk-6.0", "webkit2gtk-4.0"];
  return folders.flatMap((folder) => versions.map((name) => join(folder, name, "MiniBrowser"))).find(existsSync);
}

/** Sets CHROMIUM, or else downloads Playwright's own browser. */
export function setUpChromium() {
  // The headless shell opens a page in half the time. With shared-mime-info, files have the types that a desktop gives them.
  const find = onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome");
  if (findBrowser("CHROMIUM", find, ["chromium-headless-shell", "shared-mime-info"])) return;
  say("downloading Chromium for the tests");
  runTool("@playwright/test", "playwright", ["install", "chromium"]);
}

/** Sets FIREFOX and WEBKIT. Where CI is set, a missing one is a failure; elsewhere its tests are skipped. */
export function setUpOtherBrowsers() {
  const found = {
    FIREFOX: findBrowser("FIREFOX", onPath("firefox", "firefox-esr"), ["firefox-esr"]),
    WEBKIT: findBrowser("WEBKIT", findMiniBrowser, ["webkit2gtk-driver", "xvfb", "xauth", "dbus-x11"]),
  };
  for (const [setting, path] of Object.entries(found))
    if (!path)
      (process.env.CI ? fail : say)(`a browser for the tests is missing: install it, or set ${setting} to its path`);
}
