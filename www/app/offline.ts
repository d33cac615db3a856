// Installs the service worker, and offers each new version once it is whole.
import type { App } from "./app.ts";
import { showNotice } from "./messages.ts";

export async function setUpOffline({ driver, autosave }: App) {
  // The app works without one, as it must over plain HTTP and in some private windows.
  const registration = await navigator.serviceWorker?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const update = async () => {
    driver.playing = false;
    await driver.call("command", "cancel");
    await autosave.flush();
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  };
  const offer = () => {
    if (registration.waiting && navigator.serviceWorker.controller)
      showNotice("A new version of Life Lab is ready.", { label: "Update", run: update });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
