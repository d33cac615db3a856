// The Solve panel: still lifes, oscillators and spaceships, from cells that are painted as on, off or unknown.
import { useEffect } from "preact/hooks";
import type { Brush } from "../../board/protocol.ts";
import { submitting } from "../controls/button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import {
  type Choices,
  choices,
  keepProblem,
  pose,
  restoreProblem,
  takeExample,
  tell,
  unknown,
} from "../solver/problem.ts";
import { float, runs, start } from "../solver/running.ts";
import { now, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { SolverOutcome } from "./solver-outcome.tsx";

/** A first answer is crowded, so it goes on while smaller ones come this quickly. */
const PATIENCE_MS = 700;

const KINDS: Record<Choices["kind"], string> = {
  "still life": "Still life",
  oscillator: "Oscillator",
  spaceship: "Spaceship",
};
const BRUSHES: Record<Brush, string> = { on: "On", off: "Off", unknown: "Unknown" };
const SYMMETRIES = {
  C1: "None",
  "D2|": "Left–right mirror",
  "D2-": "Top–bottom mirror",
  "D2\\": "Falling diagonal mirror",
  "D2/": "Rising diagonal mirror",
  C2: "Half turn",
  C4: "Quarter turn",
  "D4+": "Two upright mirrors",
  D4X: "Two diagonal mirrors",
  D8: "Four mirrors",
};
const FACE = ["?????????", "?.......?", "?.oo.oo.?", "?.oo.oo.?", "?.......?", "??ooooo??", "?????????"];
const EXAMPLES: [string, Partial<Choices>, string[]][] = [
  ["Finish a face", {}, FACE],
  ["Period 3", { kind: "oscillator", symmetry: "D8", grow: false }, unknown(15, 15)],
  ["A c/3 ship", { kind: "spaceship", grow: false }, unknown(16, 5)],
  ["A ship in tlife", { kind: "spaceship", rule: "B3/S2-i34q", period: 5 }, unknown(7, 7)],
];

/** Whether the rule in the form is an example's, and not one that was typed. */
let isExample = false;

const choose = (changes: Partial<Choices>) => (choices.value = { ...choices.value, ...changes });

/** A new question leaves an example's rule and the last answer behind, and shows what is still painted. */
function askFor(kind: Choices["kind"]) {
  choose(isExample ? { kind, rule: "" } : { kind });
  isExample = false;
  if (runs.solve.value?.ending) runs.solve.value = undefined;
  return tell({ setBrush: { brush: now().sketch.brush ?? "on" } });
}

const solve = async () => start("solve", { posed: await pose(), earlier: [], patienceMs: PATIENCE_MS });

async function solveExample(example: Partial<Choices>, rows: string[]) {
  isExample = true;
  await takeExample(example, rows);
  await solve();
}

function Wanted() {
  const { kind, period, dx, dy } = choices.value;
  return (
    <>
      <fieldset class="segments" aria-label="What to find">
        {(Object.keys(KINDS) as Choices["kind"][]).map((each) => (
          <button key={each} type="button" aria-pressed={kind === each} onClick={() => attempt(() => askFor(each))}>
            {KINDS[each]}
          </button>
        ))}
      </fieldset>
      {kind !== "still life" && (
        <div class="row">
          <NumberField label="Period" min={1} value={period} change={(period) => choose({ period })} />
          {kind === "spaceship" && <NumberField label="Cells right" value={dx} change={(dx) => choose({ dx })} />}
          {kind === "spaceship" && <NumberField label="Cells down" value={dy} change={(dy) => choose({ dy })} />}
        </div>
      )}
    </>
  );
}

function Painting() {
  const [brush, hasSelection] = [useStatus(({ sketch }) => sketch.brush), useStatus(({ selection }) => !!selection)];
  const paintAfter = (command?: Parameters<typeof tell>[0]) => async () => {
    if (command) await tell(command);
    await tell({ setBrush: { brush: brush ?? "on" } });
  };
  const blank = () =>
    paintAfter({ setSketch: { rows: unknown(now().sketch.width, now().sketch.height), at: undefined } })();
  return (
    <fieldset>
      <legend>
        {brush
          ? "Paint the box on the board. Tinted cells are unknown."
          : "Choose a brush to see the box, and paint it."}
      </legend>
      <div class="row">
        <div class="segments grow">
          {(Object.keys(BRUSHES) as Brush[]).map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={brush === each}
              onClick={() => attempt(() => tell({ setBrush: { brush: brush === each ? undefined : each } }))}
            >
              {BRUSHES[each]}
            </button>
          ))}
        </div>
      </div>
      <button
        type="button"
        class="outlined"
        onClick={() => attempt(hasSelection ? paintAfter("sketchSelection") : blank)}
      >
        {hasSelection ? "Start from the selection" : "Make all unknown"}
      </button>
    </fieldset>
  );
}

function Box() {
  const [width, height] = [useStatus(({ sketch }) => sketch.width), useStatus(({ sketch }) => sketch.height)];
  const [{ grow, symmetry, rule }, boardRule] = [choices.value, useStatus(({ rule }) => rule.spelling)];
  const isFree = useStatus(({ sketch }) => !sketch.isPainted) && grow;
  const resize = (size: { width?: number; height?: number }) => {
    // Boxes that grow around nothing start from the smallest, and would ignore the size.
    if (isFree) choose({ grow: false });
    return tell({ resizeSketch: { width: size.width, height: size.height } });
  };
  return (
    <>
      <div class="row">
        <NumberField label="Box width" min={1} value={width} change={(width) => resize({ width })} />
        <NumberField label="Box height" min={1} value={height} change={(height) => resize({ height })} />
      </div>
      <label class="check">
        <input type="checkbox" checked={grow} onChange={() => choose({ grow: !grow })} />
        Try boxes that grow
      </label>
      {isFree && <p class="note">With nothing painted, they start from the smallest.</p>}
      <div class="row">
        <label class="grow">
          Symmetry
          <select value={symmetry} onChange={({ currentTarget }) => choose({ symmetry: currentTarget.value })}>
            {Object.entries(SYMMETRIES).map(([name, about]) => (
              <option key={name} value={name}>{`${about} (${name})`}</option>
            ))}
          </select>
        </label>
        <label class="grow">
          Rule to solve in
          <input
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            placeholder={boardRule}
            value={rule}
            onInput={({ currentTarget }) => {
              isExample = false;
              choose({ rule: currentTarget.value });
            }}
          />
        </label>
      </div>
    </>
  );
}

/** Shows the sketch while the panel is open, and keeps each change of the problem. */
function useSketch() {
  const change = useStatus(({ sketch, storage }) =>
    sketch.width > 0 && sketch.brush ? storage.revision : sketch.width,
  );
  useEffect(() => {
    const opening = attempt(async () => {
      if (now().sketch.width === 0) await restoreProblem().catch(() => {});
      if (!now().ghost || now().sketch.width === 0) await tell({ setBrush: { brush: "on" } });
    });
    return () => void opening.then(() => tell({ setBrush: { brush: undefined } }));
  }, []);
  // Autosave reports storage that fails.
  useEffect(() => void (now().sketch.width > 0 && keepProblem().catch(() => {})), [change, choices.value]);
}

export default function Solve() {
  useSketch();
  const run = runs.solve.value;
  const hasGhost = useStatus(({ ghost }) => ghost === "pasted");
  return (
    <>
      <h2>Solve</h2>
      <fieldset>
        <legend>Examples</legend>
        <div class="answers">
          {EXAMPLES.map(([name, example, rows]) => (
            <button
              key={name}
              type="button"
              class="outlined"
              onClick={() => attempt(() => solveExample(example, rows))}
            >
              {name}
            </button>
          ))}
        </div>
      </fieldset>
      <form class="stack" onSubmit={submitting(() => attempt(solve))}>
        <Wanted />
        <Painting />
        <Box />
        <button type="submit" class="primary">
          Solve it
        </button>
      </form>
      <SolverOutcome asker="solve" patienceMs={PATIENCE_MS}>
        {run && !hasGhost && (
          <button type="button" class="outlined wide" onClick={() => attempt(() => float(run))}>
            Float it over the board
          </button>
        )}
      </SolverOutcome>
    </>
  );
}
