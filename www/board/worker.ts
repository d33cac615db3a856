// The worker. One copy runs the board; others each read one file, and are ended to cancel that.
import init, { checkSize, readLink, readPattern } from "../../pkg/lifelab.js";
import type { FromWorker, Loaded, Source, ToWorker } from "./protocol.ts";
import { attempt, Session } from "./session.ts";

let ready: Promise<unknown> | undefined;
let session: Session | undefined;

function send(message: FromWorker, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

async function load(source: Source) {
  if ("fragment" in source) return attempt((): Loaded => ({ board: readLink(source.fragment), notices: [] }));
  const { input, name } = source;
  const { refusal } = attempt(() => typeof input === "string" || checkSize(input.size));
  if (refusal) return { refusal };
  const content = typeof input === "string" ? input : new Uint8Array(await input.arrayBuffer());
  return attempt(() => readPattern(content, name, (progress) => send({ progress })));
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
  if ("source" in message) {
    const { value, refusal } = await load(message.source);
    if (value) send({ loaded: value }, [value.board.buffer as ArrayBuffer]);
    else if (refusal) send({ refusal });
    return;
  }
  session ??= new Session(60);
  const reply = session.answer(message.request);
  const stored = reply.results.flatMap(({ value }) =>
    value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : [],
  );
  send({ reply }, reply.picture ? [reply.picture.buffer, ...stored] : stored);
}

addEventListener("message", (event) => handle(event.data).catch((error) => send({ crash: `${error}` })));
