// The worker's side of a thread (`thread.ts`).
import { initSync } from "../../pkg/lifelab.js";
import { causeOfCrash, type FromWorker, isRefusal, type ToThread, toRefusal, type Work } from "./protocol.ts";

const send = (message: FromWorker<unknown>) => postMessage(message);

export const reportProgress = (progress: unknown) => send({ progress });

/** Answers each call with what that function gives, or why it failed. */
export function serve(work: Work) {
  let memory: WebAssembly.Memory | undefined;
  addEventListener("message", async ({ data }: MessageEvent<ToThread>) => {
    try {
      if ("module" in data) ({ memory } = initSync(data));
      else send({ value: await work[data.name]?.(...(data.inputs as never[])) });
    } catch (error) {
      send(isRefusal(error) ? { refusal: toRefusal(error) } : { crash: causeOfCrash(error, memory) });
    }
  });
}
