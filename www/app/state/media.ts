// The window and the system's preferences, as signals. The sizes are those of styles/layout.css.
import { signal } from "@preact/signals";

function watch(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

export const prefersDark = watch("(prefers-color-scheme: dark)");
export const prefersStillness = watch("(prefers-reduced-motion: reduce)");
export const isTouchScreen = watch("(pointer: coarse)");

export const hasRoomInHeader = watch("(min-width: 800px)");
export const hasRoomInFooter = watch("(min-width: 1060px)");
export const hasRoomForZoom = watch("(min-width: 700px) and (min-height: 740px)");
export const hasRoomForPan = watch("(min-width: 360px)");
