// The page's side of the workers that run the board and read files.
import type { Connection } from "./driver.ts";
import type { Crash, FromWorker, Input, Reply, ToWorker } from "./protocol.ts";
import type { Reading } from "./reader.ts";
import readerScript from "./reader.ts?worker&url";
import { listenTo, NoWorker, Thread } from "./thread.ts";

/** Starts a simulation in a worker. After `crashed` is called, the connection answers no more. */
export function connect(module: WebAssembly.Module, crashed: (crash: Crash) => void): Connection {
  const lock = `lifelab-worker-${Math.random()}`;
  let waiting: ((reply: Reply) => void) | undefined;
  let ended = false;
  const receive = (message: FromWorker) => {
    if (ended) return;
    if ("reply" in message) waiting?.(message.reply);
    if ("locked" in message)
      navigator.locks
        .request(lock, () => receive({ crash: { cause: "fault", text: "the worker ended" } }))
        .catch(() => {});
    if ("crash" in message) {
      ended = true;
      worker.terminate();
      crashed(message.crash);
    }
  };
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ module, lock } satisfies ToWorker);
  listenTo(worker, receive);
  return (request) =>
    new Promise((resolve) => {
      waiting = resolve;
      worker.postMessage({ request } satisfies ToWorker, request.buffer ? [request.buffer] : []);
    });
}

/** A worker must have the page's origin. An embed's script may have another, and then a blob imports it. */
function spawnReader() {
  const script = new URL(readerScript, import.meta.url);
  if (script.origin === location.origin) return new Worker(script, { type: "module" });
  const importer = URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  try {
    return new Worker(importer, { type: "module" });
  } catch {
    throw new NoWorker("The browser would not start a worker.");
  } finally {
    URL.revokeObjectURL(importer);
  }
}

const startReader = (signal: AbortSignal) =>
  new Thread<Reading, number>(spawnReader(), "The pattern could not be read", signal);

/** All that a file or a paste holds. */
export async function load(input: Input, signal: AbortSignal, progress?: (share: number) => void) {
  const reader = startReader(signal);
  reader.onProgress = progress;
  return reader.ask("read", input).finally(reader.end);
}

/** A link's board, in the stored form. */
export async function loadLink(fragment: string, signal: AbortSignal) {
  const reader = startReader(signal);
  return reader.ask("readLink", fragment).finally(reader.end);
}
