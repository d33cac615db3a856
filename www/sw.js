// The service worker. A version is stored whole or not at all, and the page always comes from the store.
/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The build fills this in. @type {{ version: string, entry: string, files: Record<string, string> }} */
const { version, entry, files } = JSON.parse("$RELEASE");

const prefix = `lifelab ${worker.registration.scope} `;

/** Some hosts answer a missing file with a page, and the browser's own cache may hold such an answer. @param {string} file */
const fetchExactly = (file, integrity = files[file]) =>
  fetch(file, { integrity }).catch(() => fetch(file, { integrity, cache: "reload" }));

async function install() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(entry)) throw new Error("The host is between two versions.");
  const fetched = await Promise.all(
    Object.keys(files).map(async (file) => ({ file, response: await fetchExactly(file) })),
  );
  const cache = await caches.open(prefix + version);
  await Promise.all(fetched.map(({ file, response }) => cache.put(file, response)));
  // A copy, because a redirected response cannot answer a navigation.
  await cache.put("./", new Response(await page.blob(), { headers: page.headers }));
}

/** The version before this one stays, for tabs that still run it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + version);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const stored = await caches.match(path, { cacheName: prefix + version, ignoreVary: true });
  return stored ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(worker.registration.scope))
    event.respondWith(answer(event.request));
});
