// The worker that makes one preview, estimate or file. It is ended to cancel that, which also frees its memory.
import init, { Exporter } from "../../../pkg/lifelab.js";
import { letter } from "../../board/lettering.ts";
import {
  causeOfCrash,
  type FromWorker,
  isRefusal,
  type PictureChoices,
  type Progress,
  type Snapshot,
} from "../../board/protocol.ts";

export interface Order {
  snapshot: Snapshot;
  choices: PictureChoices;
  /** Whether a GIF holds a perfect loop. By default it does if that is no longer than it was to be. */
  loops?: boolean;
}

const send = (message: FromWorker<Progress>) => postMessage(message);

/** Showing each step would take time from the work. */
const BETWEEN_REPORTS_MS = 200;
let reportedAt = -Infinity;

function report(progress: Progress) {
  if (progress.share !== undefined && performance.now() - reportedAt < BETWEEN_REPORTS_MS) return;
  reportedAt = performance.now();
  send({ progress });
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

let memory: WebAssembly.Memory | undefined;

async function work({ module, job, ...order }: Order & { job: Job; module: WebAssembly.Module }) {
  ({ memory } = await init({ module_or_path: module }));
  send({ value: await JOBS[job](new Exporter(order.snapshot, order.choices, letter, report), order) });
}

addEventListener("message", (event) =>
  work(event.data).catch((error) =>
    send(
      isRefusal(error)
        ? { refusal: { code: error.code, message: error.message } }
        : { crash: causeOfCrash(error, memory) },
    ),
  ),
);
