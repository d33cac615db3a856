// `npm test`: the Rust tests, natively and in WebAssembly, and then the package and the page.

import { setUpChromium, setUpOtherBrowsers } from "./browsers.mjs";
import { run, runTool, say } from "./run.mjs";
import { TARGET } from "./setup.mjs";

await import("./build.mjs");
setUpChromium();
setUpOtherBrowsers();

const stdio = "inherit";
say("testing the Rust");
run("cargo", ["test", "--locked"], { stdio });
// These tests are small, and would wait far longer for the optimiser than it saves.
run("cargo", ["test", "--locked", "--target", TARGET, "--test", "web", "--config", "profile.dev.opt-level=0"], {
  stdio,
});
say("testing the package and the page");
run(
  process.execPath,
  ["--test", "tests/node/api.test.js", "tests/node/command.test.js", "tests/node/imports.test.js"],
  { stdio },
);
runTool("@playwright/test", "playwright", ["test", "--config", "tests/browser"], { stdio });
