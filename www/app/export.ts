// Files going out: patterns, PNG and GIF.
import { isRefusal } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { all, byId, canvasOf, field, make, onClick, onSubmit, setText } from "./dom.ts";
import { closeDialogs } from "./layout.ts";
import { guarded, showNotice } from "./messages.ts";

function download({ driver }: App, content: BlobPart, extension: string, remark = "") {
  const name = `${
    driver.status?.name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 80) || "pattern"
  }.${extension}`;
  const href = URL.createObjectURL(new Blob([content]));
  closeDialogs();
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showNotice(`Saved ${name}. ${remark}`.trim());
}

async function saveAs(app: App, format: string, remark?: string) {
  download(app, await app.driver.call("export", format), format === "life106" ? "lif" : format, remark);
}

/** Saves RLE, or macrocell where the pattern is too large for that. */
export const save = guarded((app: App) =>
  saveAs(app, "rle").catch((error) => {
    if (!isRefusal(error) || error.code !== "limit") throw error;
    return saveAs(app, "mc", "The pattern is too large for RLE, so this is a macrocell file.");
  }),
);

export function setUpExport(app: App) {
  const { driver } = app;
  onClick("save", () => save(app));
  for (const choice of all("[data-format]")) choice.onclick = guarded(() => saveAs(app, choice.dataset.format ?? ""));
  byId("export").addEventListener("open", () =>
    setText("picture-title", `A picture of the ${driver.status?.selection ? "selection" : "view"}`),
  );

  const savePng = async () => {
    const canvas = canvasOf(await driver.call("picture"));
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("The browser could not make a picture this large. Select a smaller area.");
    download(app, png, "png");
  };
  onClick("png", guarded(savePng));

  const recordGif = async () => {
    driver.playing = false;
    // Viewers slow down frames that are shorter than two hundredths of a second.
    await driver.call(
      "recordGif",
      field("gif-frames").valueAsNumber,
      Math.max(2, Math.round(driver.speed.intervalMs / 10)),
    );
    closeDialogs();
  };
  onSubmit("gif-form", guarded(recordGif));
  driver.onReply.add(({ finding }) => {
    if (finding?.type === "gif")
      download(app, finding.bytes, "gif", finding.loops ? `It loops exactly, with period ${finding.frames}.` : "");
  });
}
