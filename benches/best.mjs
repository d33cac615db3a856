const ROUNDS = 3;
const LEAST_MS = 1500;

/**
 * The fastest of three runs, or of as many as fit in a second and a half.
 * @template {{ seconds: number }} T @param {() => T} run
 */
export function bestOf(run) {
  const started = performance.now();
  let best = run();
  for (let round = 1; round < ROUNDS || performance.now() - started < LEAST_MS; round++) {
    const result = run();
    if (result.seconds < best.seconds) best = result;
  }
  return best;
}
