// Turns docs/ into the pages of the site's manual.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

/** In the bar at the top of each page. */
const CONTENTS = { guide: "Guide", glossary: "Glossary", reference: "Reference", formats: "Formats", rules: "Rules" };

/** @param {string} title @param {string} body */
const page = (title, body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · Life Lab</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<nav aria-label="Manual"><a href="../">Life Lab</a>${Object.entries(CONTENTS)
  .map(([name, label]) => `<a href="${name}.html">${label}</a>`)
  .join("")}</nav>
<main>${body}</main>
</html>`;

/** Each file of the manual, by its path in the site. */
export async function manualFiles() {
  // Imported late, because set-up may only just have installed them.
  const [{ Marked }, { gfmHeadingId }] = await Promise.all([import("marked"), import("marked-gfm-heading-id")]);
  const markdown = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "link") token.href = token.href.replace(/^(?:\.\.\/|docs\/)?(\w+)\.md/, "$1.html");
    },
  });
  /** @type {[string, string | Uint8Array][]} */
  const files = [["manual/manual.css", readFileSync(join(root, "www", "styles", "manual.css"))]];
  const texts = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  for (const path of [...texts.map((name) => `docs/${name}`), "CHANGELOG.md"]) {
    const text = readFileSync(join(root, path), "utf8");
    // Wide tables and code scroll, so the keys must be able to reach them.
    const body = (await markdown.parse(text)).replace(/<(table|pre)>/g, '<$1 tabindex="0">');
    files.push([`manual/${path.replace(/^docs\/|\.md$/g, "")}.html`, page(/^# (.*)/.exec(text)?.[1] ?? "", body)]);
  }
  for (const name of readdirSync(join(root, "docs", "pictures")))
    files.push([`manual/pictures/${name}`, readFileSync(join(root, "docs", "pictures", name))]);
  return files;
}
