// The board as the controls see it: a driver to send commands to, and signals to derive from.
import { batch, type Signal, signal, useComputed } from "@preact/signals";
import { Driver } from "../../board/driver.ts";
import { compile } from "../../board/module.ts";
import type { Status } from "../../board/protocol.ts";

export const canvas = document.getElementById("board") as HTMLCanvasElement;
export const driver = new Driver(canvas);
export const compiled = compile();

/** As of the last frame. No control is rendered before there is one. */
export const status = signal() as Signal<Status>;
/** Whether the first board is open. */
export const isReady = signal(false);
export const playing = signal(false);
/** What Explain says, and whether the image has a pixel for every cell. */
export const sentence = signal<string>();
export const showsEveryCell = signal(true);

export function publish(latest: Status) {
  batch(() => {
    status.value = latest;
    playing.value = driver.playing;
    sentence.value = driver.scene?.explanation?.sentence;
    showsEveryCell.value = !driver.scene?.level;
  });
}

driver.onFrame.add(publish);

/** The very latest status, for a decision that must not wait for a frame. */
export const now = () => driver.status ?? status.peek();

/** A part of the status. The component renders again only when that part changes. */
export const useStatus = <T>(select: (status: Status) => T) => useComputed(() => select(status.value)).value;

export const focusBoard = () => canvas.focus({ preventScroll: true });
