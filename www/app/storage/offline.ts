// Installs the service worker, and offers each new version once it is whole.
import { signal } from "@preact/signals";
import { driver } from "../state/board.ts";
import { saveNow } from "./autosave.ts";

/** While a new version is waiting: what changes over to it. */
export const update = signal<() => Promise<void>>();

/** After a failed download. Each further wait is twice as long. */
const FIRST_RETRY_MS = 3000;

export async function setUpOffline(retryMs = FIRST_RETRY_MS) {
  // The app works without one, as it must over plain HTTP and in some private windows.
  if (!navigator.serviceWorker) return;
  const retry = () => {
    const now = () => {
      clearTimeout(timer);
      removeEventListener("online", now);
      setUpOffline(retryMs * 2);
    };
    const timer = setTimeout(now, retryMs);
    addEventListener("online", now);
  };
  const registration = await navigator.serviceWorker.register("sw.js").catch(() => undefined);
  if (!registration) return retry();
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
  const watch = () => {
    const worker = registration.installing;
    if (!worker) return;
    worker.onstatechange = () => (worker.state === "redundant" && !registration.active ? retry() : offer());
  };
  registration.onupdatefound = watch;
  watch();
  offer();
}
