// Fetches and reads an embedded board's pattern, away from the host page's thread.
import { hasPattern, readPatterns } from "../../pkg/lifelab.js";
import { type Context, firstPattern, type Source } from "../board/protocol.ts";
import { load } from "../board/remote.ts";
import { NoWorker } from "../board/thread.ts";

export const MEMORY_MEGABYTES = 128;
/** A board takes up to four times the size of its stored form. */
const MOST_STORED_BYTES = (MEMORY_MEGABYTES << 20) / 4;

async function fetchFile(src: string, signal: AbortSignal) {
  const response = await fetch(src, { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`The pattern at ${src} could not be fetched.`);
  return response.blob();
}

async function readInPage(content: string | Blob, context: Context) {
  return readPatterns(
    typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer()),
    "",
    () => {},
    context,
  );
}

export async function patternOf(
  element: Element,
  signal: AbortSignal,
  progress: (share: number) => void,
): Promise<Source> {
  const [src, text] = element.hasAttribute("soup") ? [null, ""] : [element.getAttribute("src"), element.textContent];
  if (src === null && hasPattern(text)) return { gallery: text };
  const content = src === null ? (text.trim() ? text : "x = 0, y = 0\n!") : await fetchFile(src, signal);
  const context = { fallbackRule: element.getAttribute("rule")?.split(":")[0] || undefined };
  const contents = await load({ content, name: "", ...context }, signal, progress).catch((cause) => {
    if (cause instanceof NoWorker) return readInPage(content, context);
    throw cause;
  });
  const { board } = firstPattern(contents);
  if (board.length > MOST_STORED_BYTES)
    throw new Error(`This pattern needs more than an embedded board’s ${MEMORY_MEGABYTES} MB. Open it in Life Lab.`);
  return { stored: board };
}
