// Fetches and compiles the WebAssembly, once for all boards and workers.
import pageUrl from "../../pkg/page/page_bg.wasm?url";
import readerUrl from "../../pkg/reader/reader_bg.wasm?url";

/** The smallest module with a SIMD type in it: one function type that takes a 128-bit vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

export async function download(url: string, failure: string) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(failure);
  // Not streamed, because that fails on hosts that do not know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function compile() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Life Lab needs WebAssembly SIMD, which this browser lacks. A current Chrome, Edge, Firefox or Safari has it.",
    );
  }
  return download(pageUrl, "Life Lab could not be downloaded. Check the connection, and reload the page.");
}

let reader: Promise<WebAssembly.Module> | undefined;

/** What reads files, pastes and images. After a failure, the next call tries again. */
export function compileReader() {
  reader ??= download(
    readerUrl,
    "Life Lab’s file reader could not be downloaded. Check the connection, and try again.",
  );
  reader.catch(() => (reader = undefined));
  return reader;
}
