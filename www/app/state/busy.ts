// The long work that Cancel would stop: reading a file, or else work in the simulation.
import { computed, signal } from "@preact/signals";
import type { Progress } from "../../board/protocol.ts";
import { driver, publish, status } from "./board.ts";

const reading = signal<Progress & { controller: AbortController }>();
/** The card goes at once, though a reply that still speaks of the work may be on its way. */
const isCancelling = signal(false);

export const busy = computed(() => reading.value ?? (isCancelling.value ? undefined : status.value.busy));

/** A pattern that is still being read must not replace one that was chosen after it. */
export const stopReading = () => reading.value?.controller.abort();

/** Shows progress while `read` runs. A new reading cancels the last. */
export async function whileReading<T>(
  label: string,
  read: (progress: (share: number) => void, signal: AbortSignal) => Promise<T>,
) {
  stopReading();
  const controller = new AbortController();
  reading.value = { label, share: undefined, controller };
  try {
    return await read((share) => (reading.value = { label, share, controller }), controller.signal);
  } finally {
    if (reading.value?.controller === controller) reading.value = undefined;
  }
}

export async function cancelWork() {
  if (reading.value) return reading.value.controller.abort();
  isCancelling.value = true;
  await driver.run({ type: "cancel" }).catch(() => {});
  if (driver.status) publish(driver.status);
  isCancelling.value = false;
}
