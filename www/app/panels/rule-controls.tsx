// The present rule as plain controls: counts, their shapes as pictures, states, and a range rule's numbers.
import type { CountControl, RangeControls, RuleEdit, ShapeControl } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { ActionButton } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { NumberField } from "../controls/number-field.tsx";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { counted, describeGrid } from "../wording.ts";
import { OwnRules } from "./own-rules.tsx";

const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y] as const));

const edit = (edit: RuleEdit) => driver.run({ type: "editRule", edit });

function ShapePicture({ cells, survival }: { cells: ShapeControl["cells"]; survival: boolean }) {
  const isHexagonal = useStatus(({ rule }) => rule.isHexagonal);
  const look = (x: number, y: number) => {
    if (x === 0 && y === 0) return survival ? "middle alive" : "middle";
    return cells.some((cell) => cell[0] === x && cell[1] === y) ? "alive" : "";
  };
  return (
    <svg viewBox="-1.5 -1.5 3 3" aria-hidden="true">
      {AROUND.filter(([x, y]) => !isHexagonal || x * y >= 0).map(([x, y]) => (
        <rect
          key={`${x} ${y}`}
          class={look(x, y)}
          x={(isHexagonal ? x - y / 2 : x) - 0.42}
          y={(isHexagonal ? y * 0.87 : y) - 0.42}
          width={0.84}
          height={0.84}
          rx={isHexagonal ? 0.42 : 0.15}
        />
      ))}
    </svg>
  );
}

function Side({ counts, survival }: { counts: CountControl[]; survival: boolean }) {
  const verb = survival ? "Survives" : "Born";
  const switchedOn = (shapes: CountControl) => shapes.filter(({ isOn }) => isOn).length;
  const lettered = [...counts.entries()].filter(([, shapes]) => shapes.length > 1);
  return (
    <fieldset>
      <legend>{verb} with this many neighbours</legend>
      <div class="digits">
        {counts.map((shapes, count) => (
          <button
            key={count}
            type="button"
            aria-label={`${verb} with ${count}`}
            aria-pressed={switchedOn(shapes) === shapes.length || (switchedOn(shapes) > 0 && "mixed")}
            onClick={() => attempt(() => edit({ count: { survival, count } }))}
          >
            {count}
          </button>
        ))}
      </div>
      {lettered.length > 0 && (
        <details>
          <summary>Shapes for {survival ? "survival" : "birth"}</summary>
          {lettered.map(([count, shapes]) => (
            <details key={count} class="count">
              <summary>
                {counted(count, "neighbour")} <small>{`${switchedOn(shapes)} of ${shapes.length} shapes`}</small>
              </summary>
              <div class="digits shapes">
                {shapes.map(({ letter = "", cells, isOn }) => (
                  <button
                    key={letter}
                    type="button"
                    aria-label={`${verb} with ${count}${letter}`}
                    aria-pressed={isOn}
                    onClick={() => attempt(() => edit({ shape: { survival, count, letter } }))}
                  >
                    <ShapePicture cells={cells} survival={survival} />
                    {letter}
                  </button>
                ))}
              </div>
            </details>
          ))}
        </details>
      )}
    </fieldset>
  );
}

function Range({ controls }: { controls: RangeControls }) {
  const setEnd = (side: number, interval: number, high: boolean) => (count: number) =>
    edit({ range: { end: { survival: side === 1, interval, high, count } } });
  return (
    <>
      <NumberField
        label="Radius: how far a cell sees"
        min={1}
        value={controls.range}
        change={(radius) => edit({ range: { radius } })}
      />
      {["Born", "Survives"].flatMap((verb, side) =>
        controls.intervals[side]?.map(([low, high], index) => (
          <div key={`${verb} ${index}`} class="row">
            <NumberField label={`${verb} with at least`} min={0} value={low} change={setEnd(side, index, false)} />
            <NumberField label={`${verb} with at most`} min={0} value={high} change={setEnd(side, index, true)} />
          </div>
        )),
      )}
    </>
  );
}

export function RuleControls() {
  const spelling = useStatus(({ rule }) => rule.spelling);
  const controls = useLoaded(() => driver.ask({ type: "ruleControls" }), [spelling]);
  const grid = useStatus(({ grid }) => describeGrid(grid));
  if (!controls) return null;
  const { counts, states, range } = controls;
  return (
    <>
      {counts?.map((side, index) => (
        <Side key={index} counts={side} survival={index === 1} />
      ))}
      {range && <Range controls={range} />}
      {states !== undefined && (
        <NumberField
          label="States: with more than 2, cells fade as they die"
          min={2}
          value={states}
          change={(states) => edit({ states })}
        />
      )}
      {!counts && !range && (
        <p class="note">This rule does not go by counts of neighbours, so only its text can be changed.</p>
      )}
      <div class="row spread">
        <span class="note">Runs on: {grid}</span>
        <ActionButton action={actions.grid} class="outlined" />
      </div>
      <OwnRules spelling={spelling} />
    </>
  );
}
