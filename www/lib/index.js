// The package's main entry. All that it exports is kept in every later release.
import instantiate, { Universe } from "../../pkg/lifelab.js";

export { search, solve, Universe } from "../../pkg/lifelab.js";

const release = Universe.prototype.free;

function refuse() {
  throw Object.assign(new Error("This universe has been freed."), { code: "freed" });
}

/** What a freed universe inherits from. Its own methods would report a null pointer, with no code. */
const freed = Object.create(Universe.prototype);
for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(Universe.prototype))) {
  if (name !== "constructor" && name !== "free")
    Object.defineProperty(freed, name, get ? { get: refuse, set: refuse } : { value: refuse });
}

/** @this {Universe} */
function free() {
  if (Object.getPrototypeOf(this) === freed) return;
  release.call(this);
  Object.setPrototypeOf(this, freed);
}
Object.assign(Universe.prototype, { free }, Symbol.dispose && { [Symbol.dispose]: free });

/** @type {Promise<unknown> | undefined} */
let loading;

async function load() {
  const url = new URL("../../pkg/lifelab_bg.wasm", import.meta.url);
  // Node cannot fetch a file. The name is in a variable so that bundlers leave the import alone.
  const files = "node:fs/promises";
  const isFileInNode = url.protocol === "file:" && !("document" in globalThis);
  const source = isFileInNode ? (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url) : url;
  return instantiate({ module_or_path: await source });
}

/** Loads the WebAssembly. Call it before anything else; calling it again does no harm. */
export default async function init() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
}
