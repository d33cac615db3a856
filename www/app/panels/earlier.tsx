// Find an earlier board: cells that become the board, the selection or a floating name.
import { signal } from "@preact/signals";
import { actions } from "../actions/commands.ts";
import { share } from "../actions/links.ts";
import { ActionButton } from "../controls/button.tsx";
import { float, type Run, runs, start } from "../solver/running.ts";
import { driver, now, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { SolverOutcome } from "./solver-outcome.tsx";

const generations = signal(2);

/** The answer that was last placed, and the edition of the board that this made. */
let placed: { stored?: Uint8Array; edition: number } | undefined;
let floatingOver: number | undefined;

// It can also be placed from the board's own strip, or by Play.
driver.onReply.add(({ ghost, storage: { provenance } }) => {
  if (floatingOver !== undefined && floatingOver !== provenance.edition)
    placed = { stored: runs.earlier.peek()?.stored, edition: provenance.edition };
  floatingOver = ghost === "earlier" ? provenance.edition : undefined;
});

async function find() {
  driver.playing = false;
  const posed = await driver.ask({ type: "posed", generations: generations.value });
  await start("earlier", { posed, earlier: [], patienceMs: 0 });
}

/** Makes the answer the board, at its start. */
async function putDown(run: Run) {
  driver.playing = false;
  const isPlaced = placed?.stored === run.stored && placed?.edition === now().storage.provenance.edition;
  if (isPlaced && now().ghost !== "earlier") return driver.run({ type: "reset" });
  if (now().ghost !== "earlier") await float(run);
  return driver.run({ type: "place" });
}

export default function Earlier() {
  const run = runs.earlier.value;
  const subject = useStatus(({ ghost, selection }) =>
    ghost && ghost !== "earlier" && ghost !== "lifted"
      ? "the floating cells"
      : selection
        ? "the selection"
        : "this board",
  );
  const withAnswer = (then: () => unknown) => () => attempt(() => run && putDown(run).then(then));
  return (
    <>
      <h2>Find an earlier board</h2>
      <p class="note">Life Lab looks for a scatter of cells that turns into {subject}. Try it on your name.</p>
      <fieldset>
        <legend>Generations back</legend>
        <div class="row">
          <div class="segments grow">
            {[1, 2, 3].map((back) => (
              <button
                key={back}
                type="button"
                aria-pressed={generations.value === back}
                onClick={() => (generations.value = back)}
              >
                {back}
              </button>
            ))}
          </div>
          <button type="button" class="primary" onClick={() => attempt(find)}>
            Find it
          </button>
        </div>
      </fieldset>
      <SolverOutcome asker="earlier" patienceMs={0}>
        <button type="button" class="primary" onClick={withAnswer(() => (driver.playing = true))}>
          Play it
        </button>
        <button type="button" class="outlined" onClick={withAnswer(share)}>
          Share it
        </button>
      </SolverOutcome>
      <ActionButton action={actions.text} label="Write a name" class="outlined" />
    </>
  );
}
