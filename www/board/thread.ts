// Long work in a worker of its own, so that the board runs on. Ending the worker cancels it, and frees its memory.
import { compile } from "./module.ts";
import { type Crash, type FromWorker, type ToThread, toError, type Work } from "./protocol.ts";

/** The browser would not run a worker, as under some Content-Security-Policy headers. */
export class NoWorker extends Error {}

export function listenTo<Progress>(worker: Worker, receive: (message: FromWorker<Progress>) => void) {
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    const crash: Crash = event.message
      ? { cause: "fault", text: event.message }
      : { cause: "no worker", text: "the worker did not start" };
    receive({ crash });
  };
}

/** Calls the functions that a worker serves (`serving.ts`). It answers in the order in which it was asked. */
export class Thread<Served extends Work, Progress = never> {
  onProgress?: (progress: Progress) => void;
  readonly #worker: Worker;
  readonly #started: Promise<void>;
  readonly #waiting: { resolve(value: never): void; reject(reason: unknown): void }[] = [];
  #ending?: unknown;

  /** `failure` begins the message if the worker crashes. */
  constructor(worker: Worker, failure: string, signal?: AbortSignal) {
    this.#worker = worker;
    this.#started = compile().then((module) => this.#send({ module }), this.#fail);
    signal?.addEventListener("abort", this.end);
    if (signal?.aborted) this.end();
    listenTo<Progress>(worker, (message) => {
      if ("progress" in message) this.onProgress?.(message.progress);
      else if ("value" in message) this.#waiting.shift()?.resolve(message.value as never);
      else if ("refusal" in message) this.#waiting.shift()?.reject(toError(message.refusal));
      else if ("crash" in message) {
        const Failure = message.crash.cause === "no worker" ? NoWorker : Error;
        this.#fail(new Failure(`${failure}: ${message.crash.text}.`));
      }
    });
  }

  #send(message: ToThread) {
    this.#worker.postMessage(message);
  }

  #fail = (reason: unknown) => {
    this.#worker.terminate();
    this.#ending ??= reason;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  };

  ask<Name extends keyof Served & string>(name: Name, ...inputs: Parameters<Served[Name]>) {
    return new Promise<Awaited<ReturnType<Served[Name]>>>((resolve, reject) => {
      if (this.#ending) return reject(this.#ending);
      this.#waiting.push({ resolve, reject });
      this.#started.then(() => this.#send({ name, inputs })).catch(this.#fail);
    });
  }

  /** What has not been answered is rejected as aborted. */
  end = () => this.#fail(new DOMException("The thread was ended.", "AbortError"));
}
