// Builds www/ into the static site in dist/.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, say } from "./run.mjs";

/** @param {string[]} path */
const read = (...path) => readFileSync(join(root, ...path), "utf8");

/** Fills in `<!-- include FILE -->`, and turns `<i data-icon="NAME">` into that Lucide icon. @param {string} html */
function expand(html) {
  return html
    .replace(/<!-- include (\S+) -->/g, (_, file) => read("www", file))
    .replace(/<i data-icon="(.+?)"><\/i>/g, (_, name) => {
      const shapes = /<svg[^>]*>(.*)<\/svg>/s.exec(read("node_modules", "lucide-static", "icons", `${name}.svg`))?.[1];
      return `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${shapes?.replace(/\n\s*/g, "")}</svg>`;
    })
    .replace(/<!--.*?-->/g, "")
    .replace(/\n\s+/g, "\n");
}

/** Writes the service worker, with the list of the app's files in it. @type {import("vite").Plugin} */
const serviceWorker = {
  name: "service-worker",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const built = Object.values(bundle);
      const assets = built.map(({ fileName }) => fileName).filter((name) => name.startsWith("assets/"));
      const page = bundle["index.html"];
      const version = createHash("sha256")
        .update(`${assets}${page?.type === "asset" && page.source}`)
        .digest("hex")
        .slice(0, 16);
      const entry = built.find((file) => file.type === "chunk" && file.isEntry && file.name === "index")?.fileName;
      const release = { version, entry, files: [...assets, "icon.svg", "manifest.webmanifest"] };
      this.emitFile({
        type: "asset",
        fileName: "sw.js",
        source: read("www", "sw.js").replace('"$RELEASE"', JSON.stringify(JSON.stringify(release))),
      });
    },
  },
};

/** The site carries parts of these packages, whose licences ask to go along. @type {import("vite").Plugin} */
const licences = {
  name: "licences",
  generateBundle() {
    const texts = ["lucide-static", "idb-keyval"].map(
      (name) => `${name}\n\n${read("node_modules", name, name === "idb-keyval" ? "LICENCE" : "LICENSE")}`,
    );
    this.emitFile({ type: "asset", fileName: "licences.txt", source: [read("LICENSE"), ...texts].join("\n\n") });
  },
};

export async function buildSite() {
  say("building the site");
  // Imported late, because set-up may only just have installed it.
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: join(root, "www"),
    base: "./",
    logLevel: "warn",
    plugins: [{ name: "expand", transformIndexHtml: { order: "pre", handler: expand } }, serviceWorker, licences],
    worker: { format: "es" },
    build: {
      outDir: join(root, "dist"),
      emptyOutDir: true,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      rolldownOptions: {
        input: { index: join(root, "www", "index.html"), "life-lab": join(root, "www", "embed", "life-lab.ts") },
        output: { entryFileNames: ({ name }) => (name === "life-lab" ? "life-lab.js" : "assets/[name]-[hash].js") },
      },
    },
  });
}
