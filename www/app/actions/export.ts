// Files going out: patterns, PNG, GIF and backups.
import { isRefusal, type StoredBoard } from "../../board/protocol.ts";
import { drawPicture } from "../picture.ts";
import { driver, now } from "../state/board.ts";
import { closeDialog } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { speed } from "../state/settings.ts";
import { saveNow, unsavedBoards } from "../storage/autosave.ts";
import { makeBackup } from "../storage/backup.ts";

export function download(content: BlobPart, name: string, remark = "") {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showNotice(`Saved ${name}. ${remark}`.trim());
}

function downloadBoard(content: BlobPart, extension: string, remark?: string, name = now().name) {
  const stem = name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
  download(content, `${stem || "pattern"}.${extension}`, remark);
}

/** The board on show, or else a stored one. */
export async function saveAs(format: string, remark?: string, board?: StoredBoard) {
  const text = await driver.ask({ type: "export", format, source: board && { stored: board.bytes } });
  downloadBoard(text, format === "life106" ? "lif" : format, remark, board?.name);
}

/** Saves RLE, or macrocell where the pattern is too large for that. */
const saveBoard = (board?: StoredBoard) =>
  saveAs("rle", "", board).catch((cause) => {
    if (!isRefusal(cause) || cause.code !== "limit") throw cause;
    return saveAs("mc", "The pattern is too large for RLE, so this is a macrocell file.", board);
  });

export const save = () => saveBoard();

/** Saves each board with work that storage has not taken, or else the one on show. */
export async function saveUnsaved() {
  await saveNow();
  const unsaved = unsavedBoards();
  if (unsaved.length === 0) await save();
  for (const { board } of unsaved) await saveBoard(board);
  if (unsaved.length > 1) showNotice(`Saved ${unsaved.length} boards, each in a file of its own.`);
}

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
    if (gif)
      downloadBoard(
        gif.bytes.slice(),
        "gif",
        gif.period ? `It holds one period of ${gif.period}, and loops exactly.` : "",
      );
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
