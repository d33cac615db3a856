// The worker. One copy runs the board; others each read one file, and are ended to cancel that.
import init, { checkSize, readLink, readPattern } from "../../pkg/page/page.js";
import type { FromWorker, Input, ToWorker } from "./protocol.ts";
import { attempt, Session } from "./session.ts";

let ready: Promise<unknown> | undefined;
let session: Session | undefined;

function send(message: FromWorker, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

async function load(input: Input) {
  if ("fragment" in input) return attempt(() => readLink(input.fragment));
  const { content, name, rules } = input;
  const { refusal } = attempt(() => typeof content === "string" || checkSize(content.size));
  if (refusal) return { refusal };
  const whole = typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer());
  return attempt(() => readPattern(whole, name, (progress) => send({ progress }), rules));
}

async function handle(message: ToWorker) {
  if ("module" in message) {
    ready = init({ module_or_path: message.module });
    if (!message.lock) return;
    // The page waits for this lock, and so learns if the worker ends without a word.
    await navigator.locks?.request(message.lock, () => new Promise(() => send({ locked: true }))).catch(() => {});
    return;
  }
  await ready;
  if ("input" in message) {
    const { value, refusal } = await load(message.input);
    if (value) send({ loaded: value }, [value.board.buffer as ArrayBuffer]);
    else if (refusal) send({ refusal });
    return;
  }
  session ??= new Session(60);
  const reply = session.answer(message.request);
  send({ reply }, reply.picture ? [reply.picture.buffer] : []);
}

addEventListener("message", (event) => handle(event.data).catch((error) => send({ crash: `${error}` })));
