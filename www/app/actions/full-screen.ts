// Full screen: only the board, on a screen that stays awake.
import { computed, effect, signal, untracked } from "@preact/signals";
import { driver, focusBoard, now, status } from "../state/board.ts";
import { panel, strip } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { settings } from "../state/settings.ts";

const SOWING = "New cells will be sown whenever the board settles. Undo brings your board back.";

/** On a phone that lets no page fill its screen, the board still fills the window. */
export const isFullScreen = signal(false);

export function toggleFullScreen() {
  [panel.value, strip.value] = [undefined, undefined];
  isFullScreen.value = !isFullScreen.value;
}

/** The browser takes the lock away whenever the tab is hidden. */
function keepAwake(signal: AbortSignal) {
  const lock = async () => {
    const held = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) held?.release();
    else signal.addEventListener("abort", () => held?.release());
  };
  document.addEventListener("visibilitychange", () => document.hidden || lock(), { signal });
  lock();
}

function fillScreen() {
  const controller = new AbortController();
  const { signal } = controller;
  document.body.classList.add("full-screen");
  // A panel or a strip that is asked for must be seen.
  const stop = effect(() => {
    if (panel.value || strip.value) isFullScreen.value = false;
  });
  document.documentElement.requestFullscreen?.({ navigationUI: "hide" }).then(
    () => {
      if (signal.aborted) return void (isFullScreen.peek() || document.exitFullscreen());
      const follow = () => (isFullScreen.value = document.fullscreenElement !== null);
      document.addEventListener("fullscreenchange", follow, { signal });
    },
    () => {},
  );
  keepAwake(signal);
  focusBoard();
  return () => {
    controller.abort();
    // Otherwise the first Undo would only take back the run that went on afterwards.
    if (now().isAmbient) driver.playing = false;
    stop();
    document.body.classList.remove("full-screen");
    if (document.fullscreenElement) document.exitFullscreen();
    focusBoard();
  };
}

export function followFullScreen() {
  effect(() => (isFullScreen.value ? fillScreen() : undefined));
  const isAmbient = computed(() => isFullScreen.value && settings.value.ambient && !status.value.practice);
  // The status is what counts, so a simulation that was started again is told too.
  const isBehind = computed(() => isAmbient.value !== status.value.isAmbient);
  effect(() => {
    if (!isBehind.value) return;
    driver.do({ type: "setAmbient", on: isAmbient.value });
    if (isAmbient.value) untracked(() => showNotice(SOWING));
  });
}
