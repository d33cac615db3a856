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
run("cargo", ["test", "--locked", "--target", TARGET, "--test", "web"], { stdio });
say("testing the package and the page");
run(
  process.execPath,
  ["--test", "tests/node/api.test.js", "tests/node/command.test.js", "tests/node/imports.test.js"],
  { stdio },
);
runTool("@playwright/test", "playwright", ["test", "--config", "tests/browser"], { stdio });
