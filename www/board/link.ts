import type { Driver } from "./driver.ts";

/** The fragment of a link to the board, without its `#`. */
export async function linkFragment(driver: Driver) {
  const compress = (draft: BlobPart) =>
    new Response(new Blob([draft]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return driver.call("link", await Promise.all((await driver.call("linkDrafts")).map(compress)));
}
