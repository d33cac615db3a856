// Patterns coming in: from the file picker, by drop, or pasted.
import { load } from "../board/remote.ts";
import type { App } from "./app.ts";
import { whileReading } from "./busy.ts";
import { byId, field, onClick } from "./dom.ts";
import { closeDialogs } from "./layout.ts";
import { clearNotice, guarded, showNotice } from "./messages.ts";

import { leaveTour } from "./tour.ts";

/** Takes a stored board or a library name. Opening pauses; a ghost leaves the board running. */
export async function receive(
  { driver, autosave }: App,
  source: Uint8Array | string,
  how: "open" | "paste" | "stamp",
  notices: string[] = [],
) {
  await leaveTour();
  const opens = how === "open" || (how === "paste" && driver.status?.population === 0n);
  const take = () => driver.call("receive", source, how);
  if (opens) driver.playing = false;
  const all = [...notices, await (opens ? autosave.replaceBoard(take) : take())].filter(Boolean);
  closeDialogs();
  byId("board").focus();
  if (all.length > 0) showNotice(all.join(" "));
  else clearNotice();
}

export const bringIn = guarded(async (app: App, input: string | File, how: "open" | "paste") => {
  const fileName = typeof input === "string" ? "" : input.name;
  const source = { input, name: fileName.replace(/(\.\w{1,5})?(\.gz)?$/i, "") };
  const { board, notices } = await whileReading(`Reading ${fileName || "the pattern"}`, (progress, signal) =>
    load(app.module, source, progress, signal),
  );
  await receive(app, board, how, notices);
});

export function setUpOpening(app: App) {
  const picker = field("file");
  onClick("open", () => picker.click());
  picker.onchange = () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (file) bringIn(app, file, "open");
  };
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length && event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    const input = files?.[0] ?? event.dataTransfer?.getData("text");
    if (files && files.length > 1) showNotice("Only the first of those files is opened.");
    if (input) bringIn(app, input, "open");
  });
}
