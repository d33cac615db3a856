// Installs the package in an empty folder, as a user would.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { serve } from "../../cli/server.js";
import { scriptOf } from "../../scripts/run.mjs";
import { expect, Lab, ROOT, test } from "./lab.js";

const example = (file, language) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readFileSync(join(ROOT, file), "utf8"))[1];

let folder;
const shell = (command, options) => execSync(command, { cwd: folder, encoding: "utf8", stdio: "pipe", ...options });

test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "lifelab-user-"));
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
});
test.afterEach(() => rmSync(folder, { recursive: true }));

async function expectWorkingPackage(page) {
  for (const file of ["README.md", "docs/api.md"]) {
    writeFileSync(join(folder, "example.js"), example(file, "js"));
    const promised = [...example(file, "js").matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => `${match[1]}\n`);
    expect(shell("node example.js", { env: { ...process.env, FORCE_COLOR: "0" } })).toBe(promised.join(""));
  }
  expect(shell("npx lifelab --help")).toContain("--port");
  const command = spawn(process.execPath, [join(folder, "node_modules/lifelab/cli/main.js"), "--port", "0"]);
  try {
    const lab = await new Lab(page).visit(/http\S+/.exec(await once(command.stdout, "data"))[0]);
    await lab.press("Step");
    await lab.shows(1);
  } finally {
    command.kill();
  }
}

test("the tarball works in Node, TypeScript, Vite and a plain page", async ({ page }) => {
  shell(`npm pack --ignore-scripts --pack-destination "${folder}"`, { cwd: ROOT });
  shell(`npm install ./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`);
  await expectWorkingPackage(page);
  expect(() => shell("npx lifelab --port many")).toThrow("is no port");

  writeFileSync(
    join(folder, "typed.ts"),
    `${example("docs/api.md", "js")}\n// @ts-expect-error\nUniverse.infinite().serialize("gif");`,
  );
  shell(`node "${scriptOf("typescript", "tsc")}" --noEmit --strict --module nodenext --target es2022 typed.ts`);

  const script = (from) =>
    `<script type="module">import init, { Universe } from "${from}"; await init(); document.title = Universe.parse("3o!").identify().name;</script>`;
  writeFileSync(join(folder, "index.html"), script("lifelab"));
  await build({ root: folder, base: "./", logLevel: "error", configFile: false });
  const element =
    '<script type="module" src="node_modules/lifelab/dist/life-lab.js"></script><life-lab autoplay>Glider</life-lab>';
  writeFileSync(join(folder, "plain.html"), script("./node_modules/lifelab/www/lib/index.js") + element);
  const server = await serve(folder, 0);
  for (const path of ["dist/", "plain.html"]) {
    await page.goto(server.url + path);
    await expect(page).toHaveTitle("Blinker");
  }
  await expect(page.getByLabel("Generation")).not.toHaveText("0");
  server.close();
});

test("the package builds itself from a git URL", async ({ page }) => {
  test.setTimeout(900_000);
  shell(`npm install "git+${pathToFileURL(ROOT)}"`);
  await expectWorkingPackage(page);
});

test("the crate works as a git dependency", () => {
  test.setTimeout(900_000);
  const manifest = `[package]\nname = "user"\nedition = "2024"\n[dependencies]\nlifelab = { git = "${pathToFileURL(ROOT)}" }\n`;
  // With the project's own settings and folder, its dependencies need not be built again.
  const profile = '[profile.dev]\nopt-level = 1\ndebug = "line-tables-only"\npackage.lifelab.opt-level = 0\n';
  writeFileSync(join(folder, "Cargo.toml"), manifest + profile);
  copyFileSync(join(ROOT, "Cargo.lock"), join(folder, "Cargo.lock"));
  mkdirSync(join(folder, "src"));
  writeFileSync(join(folder, "src/main.rs"), example("docs/api.md", "rust"));
  expect(shell(`cargo run --quiet --target-dir "${join(ROOT, "target")}"`)).toBe("116\n");
});
