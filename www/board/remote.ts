// The page's side of the workers.
import type { Connection } from "./driver.ts";
import { compile } from "./module.ts";
import {
  type Contents,
  type FromWorker,
  type Input,
  type Reply,
  type ToReader,
  type ToWorker,
  toError,
} from "./protocol.ts";
import readerScript from "./reader.ts?worker&url";

/** The browser would not run a worker, as under some Content-Security-Policy headers. */
export class NoWorker extends Error {}

const DID_NOT_START = "the worker did not start";

function listenTo(worker: Worker, receive: (message: FromWorker) => void) {
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ crash: event.message || DID_NOT_START });
  };
}

function spawn(module: WebAssembly.Module, lock?: string) {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ module, lock } satisfies ToWorker);
  return worker;
}

/** Starts a simulation in a worker. After `crashed` is called, the connection answers no more. */
export function connect(module: WebAssembly.Module, crashed: (cause: string) => void): Connection {
  const lock = `lifelab-worker-${Math.random()}`;
  let waiting: ((reply: Reply) => void) | undefined;
  let ended = false;
  const receive = (message: FromWorker) => {
    if (ended) return;
    if ("reply" in message) waiting?.(message.reply);
    if ("locked" in message)
      navigator.locks.request(lock, () => receive({ crash: "the worker ended" })).catch(() => {});
    if ("crash" in message) {
      ended = true;
      worker.terminate();
      crashed(message.crash);
    }
  };
  const worker = spawn(module, lock);
  listenTo(worker, receive);
  return (request) =>
    new Promise((resolve) => {
      waiting = resolve;
      worker.postMessage({ request } satisfies ToWorker, request.buffer ? [request.buffer] : []);
    });
}

/** Reading has a worker of its own, so that the board runs on and the reading can be cancelled. */
function outcomeOf<T>(worker: Worker, signal: AbortSignal, progress?: (share: number) => void) {
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    listenTo(worker, (message) => {
      if ("progress" in message) progress?.(message.progress);
      else if ("value" in message) resolve(message.value as T);
      else if ("refusal" in message) reject(toError(message.refusal));
      else if ("crash" in message) {
        const Failure = message.crash === DID_NOT_START ? NoWorker : Error;
        reject(new Failure(`The pattern could not be read: ${message.crash}.`));
      }
    });
  }).finally(() => worker.terminate());
}

/** A link's board, in the stored form. */
export function loadLink(module: WebAssembly.Module, fragment: string, signal: AbortSignal) {
  const worker = spawn(module);
  worker.postMessage({ fragment } satisfies ToWorker);
  return outcomeOf<Uint8Array>(worker, signal);
}

/** A worker must have the page's origin. An embed's script may have another, and then a blob imports it. */
function spawnReader() {
  const script = new URL(readerScript, import.meta.url);
  if (script.origin === location.origin) return new Worker(script, { type: "module" });
  const importer = URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  try {
    return new Worker(importer, { type: "module" });
  } catch {
    throw new NoWorker(DID_NOT_START);
  } finally {
    URL.revokeObjectURL(importer);
  }
}

/** All that a file or a paste holds. */
export async function load(input: Input, signal: AbortSignal, progress?: (share: number) => void) {
  // A slow download must not keep Cancel waiting.
  const cancelled = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const module = await Promise.race([compile(), cancelled]);
  const worker = spawnReader();
  worker.postMessage({ module, input } satisfies ToReader);
  return outcomeOf<Contents>(worker, signal, progress);
}
