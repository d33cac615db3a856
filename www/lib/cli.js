#!/usr/bin/env node
// The `lifelab` command.
import { parseArgs } from "node:util";
import { census } from "./command/census.js";
import { identify } from "./command/identify.js";
import { Misuse } from "./command/options.js";
import { complain } from "./command/progress.js";
import { render } from "./command/render.js";
import { convert, run } from "./command/run.js";
import { search } from "./command/search.js";
import { serving } from "./command/serving.js";

/** @type {Map<string, import("./command/options.js").Command>} */
const COMMANDS = new Map(Object.entries({ run, convert, identify, census, render, search }));

/** @param {string[][]} rows */
function columns(rows) {
  const width = Math.max(...rows.map(([name = ""]) => name.length));
  return rows.map(([name = "", about]) => `  ${name.padEnd(width)}  ${about}`).join("\n");
}

/** @param {import("./command/options.js").Command} command */
function helpFor(command) {
  const options = Object.entries(command.options).map(([name, { value, short, about }]) => [
    `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
    about,
  ]);
  const parts = [
    `Usage: lifelab ${command.usage}`,
    command.about,
    columns([...options, ["-h, --help", "Show this help."]]),
  ];
  if (command === serving) {
    const commands = [...COMMANDS].map(([name, { about }]) => [name, about.replace(/\n.*/s, "")]);
    parts.push(`Commands, each with its own --help:\n\n${columns(commands)}`);
  }
  return parts.join("\n\n");
}

/** @param {import("./command/options.js").Command} command @param {string[]} args */
function parse(command, args) {
  const options = Object.entries({ ...command.options, help: { short: "h", value: undefined } }).map(
    ([name, { value, short }]) => [name, { type: value ? "string" : "boolean", ...(short && { short }) }],
  );
  try {
    return parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    // What follows the first sentence is advice for other programs.
    throw new Misuse(`${/** @type {Error} */ (error).message.replace(/\.(\s.*)?$/s, "")}.`);
  }
}

const [first = "", ...rest] = process.argv.slice(2);
const command = COMMANDS.get(first) ?? serving;

async function main() {
  const { values, positionals } = parse(command, command === serving ? process.argv.slice(2) : rest);
  const given = /** @type {Record<string, string | boolean>} */ (values);
  if (given.help) return console.log(helpFor(command));
  const [extra] = positionals.slice(command.files);
  if (extra !== undefined) {
    throw new Misuse(command === serving ? `“${extra}” is no command.` : `“${extra}” is one argument too many.`);
  }
  if (command.files > 0 && positionals.length === 0) throw new Misuse("Name a file, or - for standard input.");
  // A flag that is there counts as an empty text.
  const texts = Object.entries(given).map(([name, value]) => [name, value === true ? "" : value]);
  await command.run(Object.fromEntries(texts), positionals);
}

// A reader such as `head` may stop early.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EPIPE") complain(error);
  process.exit();
});

main().catch((error) => {
  complain(error);
  if (error instanceof Misuse) console.error(`See lifelab ${command === serving ? "" : `${first} `}--help.`);
});
