// A static file server for the built site, on loopback only.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/** @param {string} folder @param {string} url */
async function find(folder, url) {
  const path = join(folder, decodeURIComponent(url.replace(/\?.*/, "")).replace(/\/$/, "/index.html"));
  if (!path.startsWith(join(folder, sep))) throw new Error("outside the folder");
  return { content: await readFile(path), type: TYPES[extname(path)] ?? "text/plain; charset=utf-8" };
}

/**
 * @param {string} folder
 * @param {number} port 0 for any free one
 * @returns {Promise<{ url: string, close(): void }>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    const file = await find(folder, request.url ?? "/").catch(() => undefined);
    if (!file) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    // A page at another address needs this to load the embed's script and WebAssembly.
    if (/javascript|wasm/.test(file.type)) response.setHeader("access-control-allow-origin", "*");
    return response.writeHead(200, { "content-type": file.type, "cache-control": "no-cache" }).end(file.content);
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() });
    });
  });
}
