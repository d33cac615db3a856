// The page's side of the worker that makes pictures, and the choices that it is given.
import { signal } from "@preact/signals";
import type { Look, PictureArea, Progress, Snapshot, Status } from "../../board/protocol.ts";
import { Thread } from "../../board/thread.ts";
import { speed } from "../state/settings.ts";
import type { Exporting, Job, Order, Outcome } from "./exporter.ts";

export const SIZES = {
  fitted: { name: "To suit the area", width: undefined, height: undefined },
  square: { name: "Square, 1080×1080", width: 1080, height: 1080 },
  upright: { name: "Upright, 1080×1920", width: 1080, height: 1920 },
  wide: { name: "1080p, 1920×1080", width: 1920, height: 1080 },
  print: { name: "A4 at 300 dpi, 3508×2480", width: 3508, height: 2480 },
};

const FASTEST_USUAL_FPS = 30;

/** What is left out follows the board. */
export interface Form {
  area?: PictureArea;
  size: keyof typeof SIZES | "custom";
  width?: number;
  height?: number;
  look?: Look;
  isClear: boolean;
  hasGrid?: boolean;
  hasLabels: boolean;
  seconds: number;
  fps?: number;
  step: number;
  loops?: boolean;
}

export const USUAL_FORM: Form = { size: "fitted", isClear: false, hasLabels: true, seconds: 10, step: 1 };

/** It lasts for the visit. */
export const form = signal(USUAL_FORM);

/** Rust refuses a number that is out of range by its own name, but only if it fits 32 bits. */
const whole = (number: number) => Math.min(Math.max(Math.round(number) || 0, 0), 2 ** 31);

export function orderFor(snapshot: Snapshot, chosen: Form, { selection, look }: Status): Order {
  const { isClear, hasGrid = !isClear, hasLabels, seconds, step, loops } = chosen;
  const { area = selection ? "selection" : "view" } = chosen;
  const fps = whole(chosen.fps ?? Math.max(1, Math.min(FASTEST_USUAL_FPS, 1000 / speed.peek().intervalMs)));
  const size = chosen.size === "custom" ? chosen : SIZES[chosen.size];
  const [width, height] = [size.width, size.height].map((side) => (side === undefined ? side : whole(side)));
  const shot = { width, height, isClear, hasGrid, frames: whole(seconds * fps), fps, step: whole(step) };
  return { snapshot, choices: { area, look: chosen.look ?? look, hasLabels, shot }, loops };
}

export async function make<J extends Job>(
  job: J,
  order: Order,
  signal: AbortSignal,
  progress?: (progress: Progress) => void,
) {
  const worker = new Worker(new URL("./exporter.ts", import.meta.url), { type: "module" });
  const thread = new Thread<Exporting, Progress>(worker, "The picture could not be made", signal);
  thread.onProgress = progress;
  return (await thread.ask("make", job, order).finally(thread.end)) as Outcome<J>;
}
