#!/usr/bin/env node
// The `lifelab` command. It parses options and moves bytes; the library does the rest.
import { program } from "commander";
import { census } from "./commands/census.js";
import { circuit } from "./commands/circuit.js";
import { convert } from "./commands/convert.js";
import { identify } from "./commands/identify.js";
import { merge } from "./commands/merge.js";
import { render } from "./commands/render.js";
import { run } from "./commands/run.js";
import { search } from "./commands/search.js";
import { serveApp } from "./commands/serve.js";
import { solve } from "./commands/solve.js";
import { soup } from "./commands/soup.js";
import { complain, harmless } from "./progress.js";

program.name("lifelab").enablePositionalOptions();
program.configureOutput({ outputError: (text, write) => write(`lifelab: ${harmless(text)}`) });
for (const command of [run, convert, soup, circuit, identify, census, render, search, merge, solve]) {
  command.copyInheritedSettings(program).showHelpAfterError(`See lifelab ${command.name()} --help.`);
  program.addCommand(command);
}
serveApp(program).showHelpAfterError("See lifelab --help.");

// A reader such as `head` may stop early.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EPIPE") complain(error);
  process.exit();
});

program.parseAsync().catch(complain);
