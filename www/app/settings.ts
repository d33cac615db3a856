// The choices that outlast a visit. The view and the colours are stored with each board.
import { readSettings, writeSettings } from "./storage.ts";

export const settings = {
  /** In generations a second; a step of n a frame counts as 60 n. */
  rate: matchMedia("(prefers-reduced-motion: reduce)").matches ? 2 : 10,
  density: 35,
  memoryMegabytes: 1024,
  autoFit: false,
  explaining: false,
  logScale: false,
};

export async function loadSettings() {
  const stored = await readSettings().catch(() => undefined);
  const sound = Object.entries(stored ?? {}).filter(
    ([key, value]) => typeof value === typeof Reflect.get(settings, key),
  );
  Object.assign(settings, Object.fromEntries(sound));
}

export function changeSettings(changes: Partial<typeof settings>) {
  Object.assign(settings, changes);
  // Autosave reports storage that fails.
  writeSettings(settings).catch(() => {});
}
