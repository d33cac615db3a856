// Installs the service worker, and offers each new version once it is whole.
import { signal } from "@preact/signals";
import { driver } from "../state/board.ts";
import { saveNow } from "./autosave.ts";

/** While a new version is waiting: what changes over to it. */
export const update = signal<() => Promise<void>>();

/** A visitor who stays this long, or does anything, is likely to want the rest of the app. */
const GLANCE_MS = 5000;

async function storeTheRest(isReturning: boolean) {
  if (!isReturning)
    await new Promise((resolve) => {
      setTimeout(resolve, GLANCE_MS);
      for (const type of ["pointerdown", "keydown", "change", "drop"]) addEventListener(type, resolve, { once: true });
    });
  (await navigator.serviceWorker.ready).active?.postMessage("store the rest");
}

export async function setUpOffline() {
  // The app works without one, as it must over plain HTTP and in some private windows.
  if (!navigator.serviceWorker) return;
  storeTheRest(navigator.serviceWorker.controller !== null);
  const registration = await navigator.serviceWorker.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const changeOver = async () => {
    driver.playing = false;
    await driver.run({ type: "cancel" });
    await saveNow();
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  };
  const offer = () => {
    if (registration.waiting && navigator.serviceWorker.controller) update.value = changeOver;
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
