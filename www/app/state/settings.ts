// The choices that outlast a visit. The view and the colouring are stored with each board.
import { computed, effect, signal } from "@preact/signals";
import type { Look, OwnColours, ScriptStatus, Status, Theme } from "../../board/protocol.ts";
import { SPEEDS, type Speed, scripted } from "../../board/speed.ts";
import { readSettings, writeSettings } from "../storage/database.ts";
import { driver, now } from "./board.ts";
import { isTouchScreen, prefersDark, prefersStillness } from "./media.ts";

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
  // A phone ends a tab that takes too much, without warning.
  memoryMegabytes: isTouchScreen.value ? 256 : 1024,
  autoFit: false,
  explaining: false,
  logScale: false,
  theme: "lagoon" as Theme,
  appearance: "system" as "system" | "light" | "dark",
  hasOwnColours: false,
  ownBackground: 0x14213d,
  ownCells: 0xffd166,
  ownTrail: 0xef476f,
  /** Whether full screen sows new cells. */
  ambient: false,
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

/** What the board's script asks for. It is never stored, and gives way to the visitor's next choice. */
const [scriptedSpeed, scriptedTheme] = [signal<Speed>(), signal<Theme>()];

export function chooseTheme(theme: Theme) {
  changeSettings({ theme, hasOwnColours: false });
  scriptedTheme.value = undefined;
  driver.do({ type: "dropLinkedColours" });
}

/** They are kept also while a theme is in use. */
export const ownColours = computed(() => {
  const { ownBackground, ownCells, ownTrail } = settings.value;
  return { background: ownBackground & 0xffffff, cells: ownCells & 0xffffff, trail: ownTrail & 0xffffff };
});

/** Changes of colour that the board has not answered yet. Until it has, its status tells of older colours. */
let coloursOnTheirWay = 0;

/** The other colours stay as they are on show, so those that came with a link become the visitor's own. */
export async function chooseColours(changes: OwnColours) {
  const shown = coloursOnTheirWay++ > 0 ? {} : now().look.own;
  const colour = (part: keyof OwnColours) => changes[part] ?? shown?.[part] ?? ownColours.peek()[part];
  changeSettings({
    hasOwnColours: true,
    ownBackground: colour("background"),
    ownCells: colour("cells"),
    ownTrail: colour("trail"),
  });
  await driver.run({ type: "dropLinkedColours" }).finally(() => coloursOnTheirWay--);
}

const theme = computed(() => scriptedTheme.value ?? settings.value.theme);
const isDark = computed(() =>
  settings.value.appearance === "system" ? prefersDark.value : settings.value.appearance === "dark",
);
export const look = computed<Look>(() => ({
  theme: theme.value,
  dark: isDark.value,
  own: settings.value.hasOwnColours ? ownColours.value : {},
}));

const rateOf = ({ generations, intervalMs }: Speed) =>
  Math.round(intervalMs > 0 ? (generations * 1000) / intervalMs : generations * 60);

const indexOf = (rate: number) =>
  Math.max(
    0,
    SPEEDS.findIndex((speed) => rateOf(speed) >= rate),
  );

export const speedIndex = computed(() =>
  indexOf(scriptedSpeed.value ? rateOf(scriptedSpeed.value) : settings.value.rate),
);
export const speed = computed(() => scriptedSpeed.value ?? (SPEEDS[speedIndex.value] as Speed));

export function chooseSpeed(index: number) {
  if (!SPEEDS[index]) return;
  changeSettings({ rate: rateOf(SPEEDS[index]) });
  scriptedSpeed.value = undefined;
}

/** A large pattern's pace only ever raises the speed. */
function speedFor({ speed, pace = 0 }: ScriptStatus) {
  if (speed) return scripted(speed);
  return pace * 60 > settings.peek().rate ? SPEEDS[indexOf(pace * 60)] : undefined;
}

const memoryMegabytes = computed(() => settings.value.memoryMegabytes);

/** Tells a new simulation the settings, and keeps the two in step until the result is called. */
export async function applySettings() {
  const stops = [
    effect(() => {
      driver.speed = speed.value;
    }),
    effect(() => driver.do({ type: "setStillness", on: prefersStillness.value })),
    effect(() => driver.do({ type: "setMemoryCap", megabytes: memoryMegabytes.value })),
    effect(() => {
      Object.assign(document.documentElement.dataset, { theme: theme.value, scheme: isDark.value ? "dark" : "light" });
      driver.do({ type: "setLook", look: look.value });
    }),
  ];
  driver.do({ type: "setAutoFit", on: settings.peek().autoFit });
  await driver.run({ type: "setExplaining", on: settings.peek().explaining });
  let followed: string | undefined;
  const remember = ({ autoFit, isExplaining, practice, script }: Status) => {
    // The editor owns these two, as moving the view ends auto-fit. A lesson's board has its own.
    if (!practice) changeSettings({ explaining: isExplaining, ...(script?.setsView ? {} : { autoFit }) });
    const shown = `${practice?.lesson} ${script?.number}`;
    if (shown === followed) return;
    followed = shown;
    scriptedSpeed.value = script && !prefersStillness.value ? speedFor(script) : undefined;
    scriptedTheme.value = script?.theme;
  };
  driver.onReply.add(remember);
  return () => {
    driver.onReply.delete(remember);
    for (const stop of stops) stop();
  };
}
