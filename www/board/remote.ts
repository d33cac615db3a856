// The page's side of the workers.
import type { Connection } from "./driver.ts";
import { type FromWorker, type Input, type Loaded, type Reply, type ToWorker, toError } from "./protocol.ts";

function spawn(module: WebAssembly.Module, receive: (message: FromWorker) => void, lock?: string) {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ crash: event.message ?? "the worker did not start" });
  };
  const send = (message: ToWorker, transfer: Transferable[] = []) => worker.postMessage(message, transfer);
  send({ module, lock });
  return { send, end: () => worker.terminate() };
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
      worker.end();
      crashed(message.crash);
    }
  };
  const worker = spawn(module, receive, lock);
  return (request) =>
    new Promise((resolve) => {
      waiting = resolve;
      worker.send({ request }, request.buffer ? [request.buffer] : []);
    });
}

/** Reads a pattern in a worker of its own, so that the board runs on and the reading can be cancelled. */
export function load(
  module: WebAssembly.Module,
  input: Input,
  progress?: (share: number) => void,
  signal?: AbortSignal,
) {
  return new Promise<Loaded>((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = spawn(module, (message) => {
      if ("progress" in message) return progress?.(message.progress);
      worker.end();
      if ("loaded" in message) resolve(message.loaded);
      else if ("refusal" in message) reject(toError(message.refusal));
      else reject(new Error(`The pattern could not be read${"crash" in message ? `: ${message.crash}` : ""}.`));
    });
    signal?.addEventListener("abort", () => {
      worker.end();
      reject(signal.reason);
    });
    worker.send({ input });
  });
}
