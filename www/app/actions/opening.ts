// Patterns coming in: from the gallery, the file picker, by drop, or pasted.
import type { Source } from "../../board/protocol.ts";
import { load } from "../../board/remote.ts";
import { isBackup, restoreBackup } from "../keeping/patterns.ts";
import { compiled, driver, now } from "../state/board.ts";
import { stopReading, whileReading } from "../state/busy.ts";
import { dialog, returnToBoard } from "../state/layout.ts";
import { attempt, notice, showNotice } from "../state/messages.ts";

const picker = document.getElementById("file") as HTMLInputElement;

export const chooseFile = () => picker.click();

/** Opening pauses; a ghost leaves the board running. */
export async function receive(source: Source, how: "open" | "paste" | "stamp", notices: string[] = []) {
  stopReading();
  if (how === "open" || (how === "paste" && now().population === 0n)) driver.playing = false;
  await driver.run(
    how === "open" ? { type: how, source, ownership: "opened", rule: undefined } : { type: how, source },
  );
  returnToBoard();
  if (notices.length > 0) showNotice(notices.join(" "));
  else notice.value = undefined;
}

export async function bringIn(content: string | File, how: "open" | "paste", remarks: string[] = []) {
  if (typeof content !== "string" && (await isBackup(content))) {
    const outcome = await restoreBackup(content);
    dialog.value = "gallery";
    return showNotice(outcome);
  }
  const fileName = typeof content === "string" ? "" : content.name;
  const name = fileName.replace(/(\.\w{1,5})?(\.gz)?$/i, "");
  const { board, notices } = await whileReading(`Reading ${fileName || "the pattern"}`, async (progress, signal) =>
    load(await compiled, { content, name }, progress, signal),
  );
  await receive({ stored: board }, how, [...remarks, ...notices]);
}

export function listenForFiles() {
  picker.onchange = () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (file) attempt(() => bringIn(file, "open"));
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 && event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    const content = files[0] ?? event.dataTransfer?.getData("text");
    if (content)
      attempt(() => bringIn(content, "open", files.length > 1 ? ["Only the first of those files was opened."] : []));
  });
}
