// What has come in and waits for a choice: several patterns, or an image.
import { signal } from "@preact/signals";
import type { Contents } from "../../board/protocol.ts";

/** As a new board, or floating over this one. */
export type Arrival = "open" | "paste";

export const offered = signal<Contents & { images: File[]; how: Arrival }>();
export const image = signal<{ file: File; name: string; how: Arrival }>();
