// The worker that reads one file, paste or link.
import { checkSize, readLink, readPatterns } from "../../pkg/lifelab.js";
import type { Input } from "./protocol.ts";
import { reportProgress, serve } from "./serving.ts";

async function read({ content, name, ...context }: Input) {
  if (typeof content !== "string") checkSize(content.size);
  const whole = typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer());
  return readPatterns(whole, name, reportProgress, context);
}

const READING = { read, readLink };

export type Reading = typeof READING;

serve(READING);
