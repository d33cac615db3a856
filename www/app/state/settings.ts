// The choices that outlast a visit. The view and the colouring are stored with each board.
import { computed, effect, signal } from "@preact/signals";
import type { Look, Theme } from "../../board/protocol.ts";
import { SPEEDS, type Speed } from "../../board/speed.ts";
import { readSettings, writeSettings } from "../keeping/storage.ts";
import { driver } from "./board.ts";
import { prefersDark, prefersStillness } from "./media.ts";

export const THEMES: Record<Theme, string> = {
  lagoon: "Lagoon",
  ember: "Ember",
  orchid: "Orchid",
  meadow: "Meadow",
  ink: "Black and white",
};

const DEFAULTS = {
  /** In generations a second; a step of n a frame counts as 60 n. */
  rate: prefersStillness.value ? 2 : 10,
  density: 35,
  memoryMegabytes: 1024,
  autoFit: false,
  explaining: false,
  logScale: false,
  theme: "lagoon" as Theme,
  appearance: "system" as "system" | "light" | "dark",
  hasSeenHint: false,
  /** The titles of the challenges that have been solved. */
  solved: [] as string[],
};

export const settings = signal(DEFAULTS);

export async function loadSettings() {
  const stored = await readSettings().catch(() => undefined);
  const isSound = ([key, value]: [string, unknown]) =>
    value?.constructor === Reflect.get(DEFAULTS, key)?.constructor &&
    key in DEFAULTS &&
    (key !== "theme" || `${value}` in THEMES);
  settings.value = { ...DEFAULTS, ...Object.fromEntries(Object.entries(stored ?? {}).filter(isSound)) };
}

export function changeSettings(changes: Partial<typeof DEFAULTS>) {
  if (Object.entries(changes).every(([key, value]) => Reflect.get(settings.peek(), key) === value)) return;
  settings.value = { ...settings.peek(), ...changes };
  // Autosave reports storage that fails.
  writeSettings(changes).catch(() => {});
}

const theme = computed(() => settings.value.theme);
const isDark = computed(() =>
  settings.value.appearance === "system" ? prefersDark.value : settings.value.appearance === "dark",
);
export const look = computed<Look>(() => ({ theme: theme.value, dark: isDark.value }));

const rateOf = ({ generations, intervalMs }: Speed) =>
  Math.round(intervalMs > 0 ? (generations * 1000) / intervalMs : generations * 60);

export const speedIndex = computed(() =>
  Math.max(
    0,
    SPEEDS.findIndex((speed) => rateOf(speed) >= settings.value.rate),
  ),
);
export const speed = computed(() => SPEEDS[speedIndex.value] as Speed);

export function chooseSpeed(index: number) {
  if (SPEEDS[index]) changeSettings({ rate: rateOf(SPEEDS[index]) });
}

const memoryMegabytes = computed(() => settings.value.memoryMegabytes);

/** Tells a new simulation the settings, and keeps the two in step until the result is called. */
export async function applySettings() {
  const stops = [
    effect(() => {
      driver.speed = speed.value;
    }),
    effect(() => driver.do({ type: "setMemoryCap", megabytes: memoryMegabytes.value })),
    effect(() => {
      Object.assign(document.documentElement.dataset, { theme: theme.value, scheme: isDark.value ? "dark" : "light" });
      driver.do({ type: "setLook", look: look.value });
    }),
  ];
  driver.do({ type: "setAutoFit", on: settings.peek().autoFit });
  await driver.run({ type: "setExplaining", on: settings.peek().explaining });
  // The editor owns these two, as moving the view ends auto-fit. A lesson's board has its own.
  const remember: Parameters<typeof driver.onReply.add>[0] = ({ autoFit, isExplaining, practice }) =>
    practice || changeSettings({ autoFit, explaining: isExplaining });
  driver.onReply.add(remember);
  return () => {
    driver.onReply.delete(remember);
    for (const stop of stops) stop();
  };
}
