// The page's side of the workers.
import type { Connection } from "./driver.ts";
import { compile } from "./module.ts";
import {
  type Contents,
  type Crash,
  type FromWorker,
  type Input,
  type Reply,
  type ToRead,
  type ToWorker,
  toError,
} from "./protocol.ts";
import readerScript from "./reader.ts?worker&url";

/** The browser would not run a worker, as under some Content-Security-Policy headers. */
export class NoWorker extends Error {}

const DID_NOT_START: Crash = { cause: "no worker", text: "the worker did not start" };

function listenTo<P>(worker: Worker, receive: (message: FromWorker<P>) => void) {
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ crash: event.message ? { cause: "fault", text: event.message } : DID_NOT_START });
  };
}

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

/** Reading a file or making one has a worker of its own, so that the board runs on and the work can be cancelled. */
export function outcomeOf<T, P>(
  worker: Worker,
  failure: string,
  signal: AbortSignal,
  progress?: (progress: P) => void,
) {
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    listenTo<P>(worker, (message) => {
      if ("progress" in message) progress?.(message.progress);
      else if ("value" in message) resolve(message.value as T);
      else if ("refusal" in message) reject(toError(message.refusal));
      else if ("crash" in message) {
        const Failure = message.crash.cause === "no worker" ? NoWorker : Error;
        reject(new Failure(`${failure}: ${message.crash.text}.`));
      }
    });
  }).finally(() => worker.terminate());
}

/** A worker must have the page's origin. An embed's script may have another, and then a blob imports it. */
function spawnReader() {
  const script = new URL(readerScript, import.meta.url);
  if (script.origin === location.origin) return new Worker(script, { type: "module" });
  const importer = URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  try {
    return new Worker(importer, { type: "module" });
  } catch {
    throw new NoWorker(DID_NOT_START.text);
  } finally {
    URL.revokeObjectURL(importer);
  }
}

async function read<T>(wanted: ToRead, signal: AbortSignal, progress?: (share: number) => void) {
  const [module, worker] = [await compile(), spawnReader()];
  worker.postMessage({ module, ...wanted });
  return outcomeOf<T, number>(worker, "The pattern could not be read", signal, progress);
}

/** All that a file or a paste holds. */
export const load = (input: Input, signal: AbortSignal, progress?: (share: number) => void) =>
  read<Contents>({ input }, signal, progress);

/** A link's board, in the stored form. */
export const loadLink = (fragment: string, signal: AbortSignal) => read<Uint8Array>({ fragment }, signal);
