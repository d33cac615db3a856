// `lifelab` alone.
import { fileURLToPath } from "node:url";
import { InvalidArgumentError } from "commander";
import { serve } from "../server.js";

/** Browsers keep saved boards by address, so the same port each time brings them back. */
const USUAL_PORT = 4323;

/** @param {string} text */
function portNumber(text) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("That is no port: use a number from 0 to 65535.");
}

/** @param {{ port?: number }} options @param {import("commander").Command} program */
async function action({ port }, program) {
  if (program.args.length > 0) program.error(`“${program.args[0]}” is no command.`);
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  const { url } = await serve(site, port ?? USUAL_PORT).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    console.error(
      `Port ${USUAL_PORT} is in use, so this is another. Boards saved at the usual address do not show here.`,
    );
    return serve(site, 0);
  });
  console.log(`Life Lab is at ${url}`);
}

/** @param {import("commander").Command} program */
export const serveApp = (program) =>
  program
    .description("With no command, serves Life Lab on this computer only, and prints its address.")
    .option("--port <PORT>", `The port to use; 0 picks a free one. The default is ${USUAL_PORT}.`, portNumber)
    .allowExcessArguments()
    .action(action);
