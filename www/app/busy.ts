// Progress and Cancel, for long work in the simulation and for reading a file.
import type { App } from "./app.ts";
import { byId, onClick, setShown, setText } from "./dom.ts";

/** Work that ends sooner than this would only make the card flash. */
const DELAY_MS = 150;

interface Work {
  label: string;
  progress?: number;
}

let reading: (Work & { controller: AbortController }) | undefined;
let simulating: Work | undefined;
let timer: number | undefined;
let isCancelling = false;

function show() {
  const work = reading ?? simulating;
  if (!work) {
    clearTimeout(timer);
    timer = undefined;
    return setShown(byId("busy"), false);
  }
  timer ??= window.setTimeout(() => setShown(byId("busy"), true), DELAY_MS);
  setText("busy-label", work.label);
  if (work.progress === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = work.progress;
}

/** Shows progress while `read` runs. A new reading cancels the last. */
export async function whileReading<T>(
  label: string,
  read: (progress: (share: number) => void, signal: AbortSignal) => Promise<T>,
) {
  reading?.controller.abort();
  const work: typeof reading = { label, controller: new AbortController() };
  const update = (share?: number) => {
    work.progress = share;
    show();
  };
  reading = work;
  update();
  try {
    return await read(update, work.controller.signal);
  } finally {
    if (reading === work) reading = undefined;
    show();
  }
}

export async function cancelWork({ driver }: App) {
  if (reading) return reading.controller.abort();
  // The card goes at once, though a reply that still speaks of the work may be on its way.
  [simulating, isCancelling] = [undefined, true];
  show();
  await driver.call("command", "cancel").catch(() => {});
  isCancelling = false;
}

export function setUpBusy(app: App) {
  onClick("cancel", () => cancelWork(app));
  app.driver.onFrame.add(({ busy }) => {
    simulating = isCancelling ? undefined : busy;
    show();
  });
}
