// The worker that makes one preview, estimate or file.
import { Exporter } from "../../../pkg/lifelab.js";
import { letter } from "../../board/lettering.ts";
import type { PictureChoices, Progress, Snapshot } from "../../board/protocol.ts";
import { reportProgress, serve } from "../../board/serving.ts";

export interface Order {
  snapshot: Snapshot;
  choices: PictureChoices;
  /** Whether a GIF holds a perfect loop. By default it does if that is no longer than it was to be. */
  loops?: boolean;
}

/** Showing each step would take time from the work. */
const BETWEEN_REPORTS_MS = 200;
let reportedAt = -Infinity;

function report(progress: Progress) {
  if (progress.share !== undefined && performance.now() - reportedAt < BETWEEN_REPORTS_MS) return;
  reportedAt = performance.now();
  reportProgress(progress);
}

function chooseLoop(exporter: Exporter, { choices, loops }: Order) {
  const loopFrames = exporter.findLoop();
  return { loopFrames, loops: loopFrames !== undefined && (loops ?? loopFrames <= choices.shot.frames) };
}

const file = (content: Uint8Array | ArrayBuffer | string, extension: string, remark = "") => ({
  blob: new Blob([content as BlobPart]),
  extension,
  remark,
});

const JOBS = {
  preview: (exporter: Exporter) => exporter.preview(),
  estimate(exporter: Exporter, order: Order) {
    const loop = chooseLoop(exporter, order);
    return { ...loop, ...exporter.estimateGif(loop.loops) };
  },
  png: (exporter: Exporter) => file(exporter.png(), "png"),
  svg: (exporter: Exporter) => file(exporter.svg(), "svg"),
  gif(exporter: Exporter, order: Order) {
    const loops = order.loops !== false && chooseLoop(exporter, order).loops;
    return file(exporter.gif(loops), "gif", loops ? "It loops exactly." : "");
  },
  async video(exporter: Exporter, { choices }: Order) {
    const frames = exporter.video();
    const { encode } = await import("./video.ts");
    const { bytes, extension } = await encode(frames, choices.shot, report);
    return file(bytes, extension);
  },
};

export type Job = keyof typeof JOBS;
export type Outcome<J extends Job> = Awaited<ReturnType<(typeof JOBS)[J]>>;

const EXPORTING = {
  make: (job: Job, order: Order) => JOBS[job](new Exporter(order.snapshot, order.choices, letter, report), order),
};

export type Exporting = typeof EXPORTING;

serve(EXPORTING);
