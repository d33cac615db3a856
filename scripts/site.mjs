// Builds www/ into the static site in dist/.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { manualFiles } from "./manual.mjs";
import { root, say } from "./run.mjs";

// The large icon is wanted only to install the app, and then the browser keeps its own copy.
const OFFLINE_PUBLIC_FILES = ["icon.svg", "icon-192.png", "manifest.webmanifest"];

/** The oldest with WebAssembly SIMD, module workers and all the CSS that the page uses. docs/hosting.md names them. */
const OLDEST_BROWSERS = ["chrome108", "firefox121", "safari16.4"];

/** @param {string[]} path */
const read = (...path) => readFileSync(join(root, ...path), "utf8");

/** @param {string | Uint8Array} content */
const digest = (content) => createHash("sha256").update(content);

/** Writes the service worker, with the app's files and their hashes in it. @type {import("vite").Plugin} */
const serviceWorker = {
  name: "service-worker",
  generateBundle: {
    order: "post",
    async handler(_, bundle) {
      const built = Object.values(bundle).filter(({ fileName }) => /^(assets|manual)\//.test(fileName));
      /** @type {[string, string | Uint8Array][]} */
      const contents = built.map((file) => [file.fileName, file.type === "chunk" ? file.code : file.source]);
      for (const name of OFFLINE_PUBLIC_FILES) contents.push([name, readFileSync(join(root, "www", "public", name))]);
      const files = Object.fromEntries(
        contents.map(([name, content]) => [name, `sha256-${digest(content).digest("base64")}`]),
      );
      const page = bundle["index.html"];
      const version = digest(`${JSON.stringify(files)}${page?.type === "asset" && page.source}`)
        .digest("hex")
        .slice(0, 16);
      const entry = built.find((file) => file.type === "chunk" && file.isEntry && file.name === "index")?.fileName;
      const release = { version, entry, files };
      const source = read("www", "sw.js").replace('"$RELEASE"', JSON.stringify(JSON.stringify(release)));
      this.emitFile({ type: "asset", fileName: "sw.js", source });
    },
  },
};

/** The site carries parts of these packages, whose licences ask to go along. @type {import("vite").Plugin} */
const licences = {
  name: "licences",
  generateBundle() {
    const texts = ["lucide-preact", "idb-keyval", "preact", "@preact/signals", "mediabunny"].map(
      (name) => `${name}\n\n${read("node_modules", name, name === "idb-keyval" ? "LICENCE" : "LICENSE")}`,
    );
    // Its licence asks to say where its source is.
    texts.push("The source of mediabunny, which is used unchanged, is at https://github.com/Vanilagy/mediabunny.\n");
    this.emitFile({ type: "asset", fileName: "licences.txt", source: [read("LICENSE"), ...texts].join("\n\n") });
  },
};

/** Some sites show the picture of a posted link only if its address is whole. @type {import("vite").Plugin} */
const linkPicture = {
  name: "link-picture",
  transformIndexHtml(html) {
    const site = process.env.LIFELAB_URL?.replace(/\/?$/, "/");
    return site ? html.replace('content="card.png"', () => `content="${new URL("card.png", site)}"`) : html;
  },
};

/** The library as the package has it, for minimal.html. @type {import("vite").Plugin} */
const library = {
  name: "library",
  generateBundle() {
    for (const file of ["www/lib/index.js", "pkg/lifelab.js", "pkg/lifelab_bg.wasm"])
      this.emitFile({ type: "asset", fileName: `lifelab/${file}`, source: readFileSync(join(root, file)) });
  },
};

/** @type {import("vite").Plugin} */
const manual = {
  name: "manual",
  async generateBundle() {
    for (const [fileName, source] of await manualFiles()) this.emitFile({ type: "asset", fileName, source });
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
    plugins: [serviceWorker, licences, linkPicture, library, manual],
    worker: { format: "es" },
    build: {
      outDir: join(root, "dist"),
      emptyOutDir: true,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      target: OLDEST_BROWSERS,
      rolldownOptions: {
        input: { index: join(root, "www", "index.html"), "life-lab": join(root, "www", "embed", "life-lab.ts") },
        output: {
          entryFileNames: ({ name }) => (name === "life-lab" ? "life-lab.js" : "assets/[name]-[hash].js"),
        },
      },
    },
  });
}
