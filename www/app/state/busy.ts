// The long work that Cancel would stop: reading a file, making one, or else work in the simulation.
import { computed, type Signal, signal } from "@preact/signals";
import type { Progress } from "../../board/protocol.ts";
import { driver, publish, status } from "./board.ts";

type Work = Signal<(Progress & { controller: AbortController }) | undefined>;

const [reading, exporting]: [Work, Work] = [signal(), signal()];
/** The card goes at once, though a reply that still speaks of the work may be on its way. */
const isCancelling = signal(false);

export const busy = computed(
  () => reading.value ?? exporting.value ?? (isCancelling.value ? undefined : status.value.busy),
);

/** A pattern that is still being read must not replace one that was chosen after it. */
export const stopReading = () => reading.value?.controller.abort();

async function showProgress<T>(
  shown: Work,
  label: string,
  work: (progress: (progress: Progress) => void, signal: AbortSignal) => Promise<T>,
) {
  const controller = new AbortController();
  shown.value = { label, share: undefined, controller };
  try {
    return await work((progress) => (shown.value = { ...progress, controller }), controller.signal);
  } finally {
    if (shown.value?.controller === controller) shown.value = undefined;
  }
}

/** Shows progress while `read` runs. A new reading cancels the last. */
export function whileReading<T>(
  label: string,
  read: (progress: (share: number) => void, signal: AbortSignal) => Promise<T>,
) {
  stopReading();
  return showProgress(reading, label, (progress, signal) => read((share) => progress({ label, share }), signal));
}

/** The same for a picture or a film, of which one is made at a time. */
export function whileExporting<T>(label: string, make: Parameters<typeof showProgress<T>>[2]) {
  if (exporting.value) throw new Error("Another file is still being made. Wait for it, or cancel it on the board.");
  return showProgress(exporting, label, make);
}

export async function cancelWork() {
  const inWorker = reading.value ?? exporting.value;
  if (inWorker) return inWorker.controller.abort();
  isCancelling.value = true;
  await driver.run({ type: "cancel" }).catch(() => {});
  if (driver.status) publish(driver.status);
  isCancelling.value = false;
}
