// Files going out: patterns, pictures, films and backups.
import { isRefusal, type StoredBoard } from "../../board/protocol.ts";
import type { Order } from "../pictures/exporter.ts";
import { make, orderFor, USUAL_FORM } from "../pictures/making.ts";
import { driver, now } from "../state/board.ts";
import { whileExporting } from "../state/busy.ts";
import { closeDialog, dialog } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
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

const MAKING = {
  png: "Drawing the picture",
  svg: "Drawing the picture",
  gif: "Recording the GIF",
  video: "Recording the video",
};

/** The board is free meanwhile, and the file is of the board as it was. */
export async function savePicture(kind: keyof typeof MAKING, order: Order) {
  const { name } = now();
  let isInDialog = dialog.peek() === "export";
  const leaveDialog = () => {
    if (isInDialog && dialog.peek() === "export") closeDialog();
    isInDialog = false;
  };
  const making = whileExporting(MAKING[kind], (progress, signal) =>
    make(kind, order, signal, (step) => {
      leaveDialog();
      progress(step);
    }),
  );
  // A refusal comes at once, and then the choices are still there to be mended.
  const { blob, extension, remark } = await making;
  leaveDialog();
  downloadBoard(blob, extension, remark, name);
}

/** The selection or the view, as the board shows it. */
export const savePng = async () =>
  savePicture("png", orderFor(await driver.ask({ type: "snapshot" }), USUAL_FORM, now()));

export async function saveBackup() {
  const { text, damaged } = await makeBackup();
  download(
    text,
    "life-lab-patterns.json",
    damaged.length > 0 ? `Left out, as they are damaged: ${damaged.join(", ")}.` : "",
  );
}
