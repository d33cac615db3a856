// Files going out: patterns, PNG, GIF and backups.
import { isRefusal } from "../../board/protocol.ts";
import { drawPicture } from "../picture.ts";
import { driver, now } from "../state/board.ts";
import { closeDialog } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { speed } from "../state/settings.ts";
import { makeBackup } from "../storage/patterns.ts";

export function download(content: BlobPart, name: string, remark = "") {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showNotice(`Saved ${name}. ${remark}`.trim());
}

function downloadBoard(content: BlobPart, extension: string, remark?: string) {
  const stem = now()
    .name.replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  closeDialog();
  download(content, `${stem || "pattern"}.${extension}`, remark);
}

export async function saveAs(format: string, remark?: string) {
  downloadBoard(await driver.ask({ type: "export", format }), format === "life106" ? "lif" : format, remark);
}

/** Saves RLE, or macrocell where the pattern is too large for that. */
export const save = () =>
  saveAs("rle").catch((cause) => {
    if (!isRefusal(cause) || cause.code !== "limit") throw cause;
    return saveAs("mc", "The pattern is too large for RLE, so this is a macrocell file.");
  });

export async function savePng() {
  const canvas = drawPicture(document.createElement("canvas"), await driver.ask({ type: "picture" }));
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The browser could not make a picture this large. Select a smaller area.");
  downloadBoard(png, "png");
}

export async function recordGif(frames: number) {
  driver.playing = false;
  // Viewers slow down frames that are shorter than two hundredths of a second.
  await driver.run({ type: "recordGif", frames, hundredths: Math.max(2, Math.round(speed.value.intervalMs / 10)) });
  closeDialog();
}

export function listenForGifs() {
  driver.onReply.add(async ({ hasGif }) => {
    const gif = hasGif && (await driver.ask({ type: "gif" }).catch(driver.onError));
    if (gif) downloadBoard(gif.bytes.slice(), "gif", gif.period ? `It loops exactly, with period ${gif.period}.` : "");
  });
}

export async function saveBackup() {
  const { text, damaged } = await makeBackup();
  download(
    text,
    "life-lab-patterns.json",
    damaged.length > 0 ? `Left out, as they are damaged: ${damaged.join(", ")}.` : "",
  );
}
