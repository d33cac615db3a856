// Exact tools, for a floating pattern, or else for the selection and the board.
import { useEffect } from "preact/hooks";
import type { Status } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { ActionButton, buttonsFor } from "../controls/button.tsx";
import { useFocusRescue } from "../controls/hooks.ts";
import { driver, focusBoard, playing, useStatus } from "../state/board.ts";
import { count } from "../wording.ts";
import { Entry } from "./entry.tsx";
import { Labels } from "./labels.tsx";
import { Placements } from "./placements.tsx";
import "../../styles/bench.css";

const MODES: [Status["pasteMode"], string, string][] = [
  ["or", "Or", "Its cells are added."],
  ["copy", "Copy", "It replaces all that is in its box."],
  ["xor", "Xor", "Its cells are added, but die where there is one already."],
  ["and", "And", "In its box, only the cells under its own stay."],
];
const LOOK_AHEAD = [0, 50, 250, 1000, 5000];

async function goTo(text: string) {
  await driver.run({ type: "goToCell", text });
  focusBoard();
}

function PasteModes() {
  const chosen = useStatus(({ pasteMode }) => pasteMode);
  return (
    <div>
      <fieldset class="segments">
        <legend class="unseen">Paste mode</legend>
        {MODES.map(([mode, name]) => (
          <button
            key={mode}
            type="button"
            aria-pressed={mode === chosen}
            onClick={() => driver.do({ type: "setPasteMode", mode })}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <p class="note">{MODES.find(([mode]) => mode === chosen)?.[2]}</p>
    </div>
  );
}

function Floating() {
  const [isParked, isPasted] = [useStatus(({ isParked }) => isParked), useStatus(({ ghost }) => ghost === "pasted")];
  // A pattern that trailed the mouse would leave its place on the way to these controls.
  useEffect(() => void (isParked || driver.do({ type: "park" })), [isParked]);
  return (
    <>
      <h2>Exact tools</h2>
      <p class="note">Drag the pattern, or use the arrow keys. It lands only with Place.</p>
      <div class="row">
        <div class="grow">
          <small aria-hidden="true">Top-left cell</small>
          <Entry
            label="Top-left cell"
            name="position"
            value={useStatus(({ area }) => area?.slice(0, 2).join(", ") ?? "")}
            apply={goTo}
          />
        </div>
        <label class="grow">
          Generations ahead
          <select
            value={useStatus(({ looksAhead }) => looksAhead)}
            onChange={({ currentTarget }) => driver.do({ type: "lookAhead", generations: Number(currentTarget.value) })}
          >
            {LOOK_AHEAD.map((generations) => (
              <option key={generations} value={generations}>
                {generations ? count(generations) : "Off"}
              </option>
            ))}
          </select>
        </label>
      </div>
      <PasteModes />
      {isPasted && <ActionButton action={actions.pasteInPlace} class="outlined" />}
      <Placements />
    </>
  );
}

function Resting() {
  const lag = useStatus(({ envelope, generation }) =>
    envelope !== undefined && envelope < generation && !playing.value ? envelope : undefined,
  );
  return (
    <>
      <h2>Exact tools</h2>
      <Entry label="Go to a position" placeholder="Go to x, y" name="position" value="" apply={goTo} />
      <div class="tiles">
        {buttonsFor([actions.shrink, actions.previousPhase, actions.nextPhase, actions.pasteInPlace, actions.envelope])}
      </div>
      {lag !== undefined && <p class="note">The footprint has come to generation {count(lag)}.</p>}
      <Labels />
    </>
  );
}

export default function Bench() {
  const hasGhost = useStatus(({ ghost }) => ghost !== undefined);
  return (
    <div class="stack" ref={useFocusRescue<HTMLDivElement>()}>
      {hasGhost ? <Floating /> : <Resting />}
    </div>
  );
}
