// The page's side of an explorer's thread.
import { toError } from "../../board/protocol.ts";
import { compiled } from "../state/board.ts";
import type { Work } from "./thread.ts";

export type Thread = ReturnType<typeof startThread>;

/** It answers in the order in which it was asked. */
export function startThread() {
  const worker = new Worker(new URL("./thread.ts", import.meta.url), { type: "module" });
  const ready = compiled.then((module) => worker.postMessage(module));
  const waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  const fail = (error: Error) => {
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(error);
  };
  worker.onmessage = ({ data: { value, refusal } }) => {
    const asker = waiting.shift();
    if (refusal) asker?.reject(toError(refusal));
    else asker?.resolve(value as never);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fail(new Error(`The rule explorer stopped: ${event.message ?? "its worker did not start."}`));
  };
  return {
    ask: <Name extends keyof Work>(name: Name, ...inputs: Parameters<Work[Name]>) =>
      new Promise<ReturnType<Work[Name]>>((resolve, reject) => {
        waiting.push({ resolve, reject });
        ready.then(() => worker.postMessage({ name, inputs }));
      }),
    end: () => fail(new DOMException("The thread was ended.", "AbortError")),
  };
}
