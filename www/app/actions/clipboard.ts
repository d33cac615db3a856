// Cut, copy and paste, through the system's clipboard.
import { driver, now } from "../state/board.ts";
import { closeDialog, isTyping } from "../state/layout.ts";
import { attempt, showNotice } from "../state/messages.ts";
import { bringIn } from "./opening.ts";

/** The last copy, for browsers that do not let the page read their clipboard. */
let lastCopy = "";

/** The older way, and the only one over plain HTTP. */
function copyByCommand(text: string) {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  return isCopied;
}

/** Gives whether it worked. Safari allows this only during the click, so the text may still be coming. */
export async function writeClipboard(text: Promise<string>) {
  try {
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return text.then(copyByCommand, () => false);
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
  showNotice("Copied the whole board in [code] tags, ready to post.");
}

/** Its text, or else its image. */
async function readClipboard() {
  for (const item of await navigator.clipboard.read()) {
    if (item.types.includes("text/plain")) return (await item.getType("text/plain")).text();
    const type = item.types.find((type) => type.startsWith("image/"));
    if (type) return new File([await item.getType(type)], "Pasted image");
  }
  return "";
}

export async function pasteByButton() {
  const content = await readClipboard().catch(() => undefined);
  if (content === "") throw new Error("The clipboard holds no text and no image.");
  if (content) return bringIn([content], "paste");
  const blocked = "The browser does not let this button read the clipboard";
  if (!lastCopy) throw new Error(`${blocked}. Try Ctrl+V.`);
  await bringIn([lastCopy], "paste", [`${blocked}, so these are the cells that you last copied here.`]);
}

export function listenForPaste() {
  window.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const sources = text ? [text] : [...(event.clipboardData?.files ?? [])];
    if (isTyping(event.target) || sources.length === 0) return;
    event.preventDefault();
    attempt(() => bringIn(sources, "paste"));
  });
}
