// `lifelab` alone.
import { fileURLToPath } from "node:url";
import { serve } from "../serve.js";
import { Misuse } from "./options.js";

/** Browsers keep saved boards by address, so the same port each time brings them back. */
const USUAL_PORT = 4323;

/** @type {import("./options.js").Command} */
export const serving = {
  usage: "[--port PORT]\n       lifelab COMMAND ...",
  about: "Serves Life Lab on this computer only, and prints its address.",
  files: 0,
  options: { port: { value: "PORT", about: `The port to use; 0 picks a free one. The default is ${USUAL_PORT}.` } },
  async run(given) {
    if (given.port !== undefined && !(/^\d+$/.test(given.port) && Number(given.port) <= 65535)) {
      throw new Misuse(`“${given.port}” is no port: use a number from 0 to 65535.`);
    }
    const site = fileURLToPath(new URL("../../../dist", import.meta.url));
    const port = Number(given.port ?? USUAL_PORT);
    const { url } = await serve(site, port).catch((error) => {
      if (error.code !== "EADDRINUSE") throw error;
      if (given.port !== undefined) throw new Misuse(`Port ${port} is in use. Choose another with --port.`);
      console.error(`Port ${port} is in use, so this is another. Boards saved at the usual address do not show here.`);
      return serve(site, 0);
    });
    console.log(`Life Lab is at ${url}`);
  },
};
