// Cut, copy and paste, through the system's clipboard.
import type { App } from "./app.ts";
import { onClick } from "./dom.ts";
import { isTyping } from "./keys.ts";
import { guarded, showNotice } from "./messages.ts";
import { bringIn } from "./opening.ts";

/** The last copy, for browsers that keep the page from their clipboard. */
let lastCopy = "";

/** Gives whether it worked. Safari allows this only during the click, so the text may still be coming. */
export async function writeClipboard(text: Promise<string>) {
  try {
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** Copies the selection, or else the whole board. */
export const copy = guarded(async ({ driver }: App, cut: boolean) => {
  const text = driver.call("copy");
  const written = writeClipboard(text);
  lastCopy = await text;
  if (cut) driver.command("delete");
  showNotice(
    (await written)
      ? "Copied as RLE."
      : "The browser blocked its clipboard. The Paste button under Select still has the cells.",
  );
});

export function setUpClipboard(app: App) {
  onClick("copy", () => copy(app, false));
  onClick("cut", () => copy(app, true));
  const pasteByButton = async () => {
    const text = (await navigator.clipboard?.readText().catch(() => undefined)) || lastCopy;
    if (!text) throw new Error("The clipboard is empty, or the browser does not let this page read it. Try Ctrl+V.");
    await bringIn(app, text, "paste");
  };
  onClick("paste", guarded(pasteByButton));
  window.addEventListener("paste", (event) => {
    const input = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
    if (isTyping(event.target) || !input) return;
    event.preventDefault();
    bringIn(app, input, "paste");
  });
}
