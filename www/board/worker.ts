// The worker that runs the board.
import init from "../../pkg/lifelab.js";
import { causeOfCrash, type FromWorker, type ToWorker } from "./protocol.ts";
import { Session } from "./session.ts";

let ready: Promise<unknown> | undefined;
let memory: WebAssembly.Memory | undefined;
let session: Session | undefined;

function send(message: FromWorker, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

async function handle(message: ToWorker) {
  if ("module" in message) {
    ready = init({ module_or_path: message.module }).then((exports) => (memory = exports.memory));
    // Where there are locks, the page waits for this one, and so learns if the worker ends without a word.
    await navigator.locks?.request(message.lock, () => new Promise(() => send({ locked: true }))).catch(() => {});
    return;
  }
  await ready;
  session ??= new Session(80);
  const reply = session.answer(message.request);
  send({ reply }, reply.picture ? [reply.picture.buffer] : []);
  session.workAhead();
}

addEventListener("message", (event) =>
  handle(event.data).catch((error) => send({ crash: causeOfCrash(error, memory) })),
);
