// The speeds on offer: first generations a second, then jumps of a power of two in each frame.

export interface Speed {
  /** Generations in one go, and the least time between two goes. */
  generations: number;
  intervalMs: number;
  label: string;
  spoken: string;
}

export function perSecond(rate: number): Speed {
  const generations = Math.ceil(rate / 60);
  const spoken = `${rate} generation${rate === 1 ? "" : "s"} a second`;
  return { generations, intervalMs: (1000 * generations) / rate, label: `${rate} a second`, spoken };
}

/** As a pattern's script asks. */
export function scripted([stepsASecond, generations]: [number, number]): Speed {
  return { ...perSecond(stepsASecond * generations), generations, intervalMs: 1000 / stepsASecond };
}

function perFrame(power: number): Speed {
  const count = (2 ** power).toLocaleString("en", power > 12 ? { notation: "compact" } : {});
  return {
    generations: 2 ** power,
    intervalMs: 0,
    label: `Jumps of ${count}`,
    spoken: `jumps of ${count} generations`,
  };
}

export const SPEEDS: Speed[] = [
  ...[1, 2, 4, 7, 10, 15, 20, 30, 60].map(perSecond),
  ...[1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 28, 32].map(perFrame),
  // More than this would run through all 2^64 generations within a day.
  { ...perFrame(40), label: "Fastest", spoken: "as fast as the machine goes" },
];
