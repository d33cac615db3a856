#!/usr/bin/env node
// The `lifelab` command.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.js";

/** Browsers keep saved boards by address, so the same port each time brings them back. */
const USUAL_PORT = 4323;

const HELP = `Usage: lifelab [--port PORT]

Serves Life Lab on this computer only, and prints its address.

  --port PORT  The port to use; 0 picks a free one. The default is ${USUAL_PORT}.
  --help       Show this help.`;

async function main() {
  const { values } = parseArgs({ options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } });
  if (values.help) return console.log(HELP);
  if (values.port !== undefined && !(/^\d+$/.test(values.port) && Number(values.port) <= 65535)) {
    throw new Error(`“${values.port}” is no port: use a number from 0 to 65535.`);
  }
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  const port = Number(values.port ?? USUAL_PORT);
  const { url } = await serve(site, port).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (values.port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    console.error(`Port ${port} is in use, so this is another. Boards saved at the usual address do not show here.`);
    return serve(site, 0);
  });
  console.log(`Life Lab is at ${url}`);
}

main().catch((error) => {
  console.error(`lifelab: ${error.message}\nSee lifelab --help.`);
  process.exitCode = 1;
});
