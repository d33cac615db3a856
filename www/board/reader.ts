// The worker that reads one file, paste or link. It is ended to cancel that.
import init, { checkSize, readLink, readPatterns } from "../../pkg/lifelab.js";
import { attempt, causeOfCrash, type FromWorker, type ToRead } from "./protocol.ts";

let memory: WebAssembly.Memory | undefined;

const send = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

async function read({ module, ...wanted }: ToRead & { module: WebAssembly.Module }) {
  ({ memory } = await init({ module_or_path: module }));
  if ("fragment" in wanted) return send(attempt(() => readLink(wanted.fragment)));
  const { content, name, ...context } = wanted.input;
  const { refusal } = attempt(() => typeof content === "string" || checkSize(content.size));
  if (refusal) return send({ refusal });
  const whole = typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer());
  const outcome = attempt(() => readPatterns(whole, name, (progress) => send({ progress }), context));
  send(
    outcome,
    outcome.value?.patterns.map(({ board }) => board.buffer as ArrayBuffer),
  );
}

addEventListener("message", (event) => read(event.data).catch((error) => send({ crash: causeOfCrash(error, memory) })));
