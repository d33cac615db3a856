// Each tab writes only to a slot that it holds a lock on, so no tab ever writes over another's work.

const PREFIX = "lifelab-slot-";
/** The page before a reload lets go of its lock a moment after the new one starts. */
const PATIENCE_MS = 250;

/** What this tab had open before a reload: its own slot, a linked board's, and the link in its address. */
export function tabMemory(key: "slot" | "visit" | "link", value?: string) {
  try {
    if (value !== undefined) sessionStorage.setItem(`lifelab-${key}`, value);
    return sessionStorage.getItem(`lifelab-${key}`) ?? "";
  } catch {
    return "";
  }
}

let held: { slot: string; release(): void } | undefined;

/** Without locks, the only slot known to be free is the one that this very tab had before a reload. */
function isFreeWithoutLocks(slot: string) {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" && [tabMemory("slot"), tabMemory("visit")].includes(slot);
}

/** Takes a slot in place of the one that is held, unless another tab has it. Gives whether it did. */
export async function claim(slot: string) {
  if (held?.slot === slot) return true;
  const release = await new Promise<(() => void) | undefined>((resolve) => {
    if (!navigator.locks) return resolve(isFreeWithoutLocks(slot) ? () => {} : undefined);
    const hold = () => new Promise<void>((letGo) => resolve(letGo));
    navigator.locks
      .request(PREFIX + slot, { signal: AbortSignal.timeout(PATIENCE_MS) }, hold)
      .catch(() => resolve(undefined));
  });
  if (!release) return false;
  held?.release();
  held = { slot, release };
  return true;
}

/** Takes a slot that nobody else knows of. */
export async function claimNew(slot: string) {
  if (await claim(slot)) return;
  held?.release();
  held = { slot, release() {} };
}

/** The slots that tabs have open. */
export async function slotsInUse() {
  const locks = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
  return [held?.slot, ...locks.map(({ name }) => name?.replace(PREFIX, ""))];
}
