// Cut, copy and paste, through the system's clipboard.
import { driver, now } from "../state/board.ts";
import { closeDialog, isTyping } from "../state/layout.ts";
import { attempt, showNotice } from "../state/messages.ts";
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
export async function copy(cut: boolean) {
  const text = driver.ask({ type: "copy" });
  const written = writeClipboard(text);
  lastCopy = await text;
  if (cut && !now().ghost) driver.do({ type: "delete" });
  showNotice(
    (await written)
      ? "Copied as RLE."
      : "The browser blocked its clipboard. The Paste button under Select still has the cells.",
  );
}

export async function copyForForum() {
  const text = driver.ask({ type: "post" });
  const written = writeClipboard(text);
  lastCopy = await text;
  if (!(await written)) throw new Error("The browser blocked its clipboard. Use Save to keep this pattern as a file.");
  closeDialog();
  showNotice("Copied in [code] tags, ready to post.");
}

export async function pasteByButton() {
  const text = (await navigator.clipboard?.readText().catch(() => undefined)) || lastCopy;
  if (!text) throw new Error("The clipboard is empty, or the browser does not let this page read it. Try Ctrl+V.");
  await bringIn(text, "paste");
}

export function listenForPaste() {
  window.addEventListener("paste", (event) => {
    const content = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
    if (isTyping(event.target) || !content) return;
    event.preventDefault();
    attempt(() => bringIn(content, "paste"));
  });
}
