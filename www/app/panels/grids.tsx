// The grid picker.
import { useSignal } from "@preact/signals";
import type { Grid, GridShape } from "../../board/protocol.ts";
import { setGrid } from "../actions/rules.ts";
import { submitting } from "../controls/button.tsx";
import { status, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { SHAPES } from "../wording.ts";

type Form = Omit<Grid, "shape"> & { shape: GridShape | "plane" };

const PLANE: Form = { shape: "plane", width: 256, height: 256, shift: 0, sideways: false };

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export default function Grids() {
  // What has been changed in the form, over the grid that it was begun on.
  const draft = useSignal<{ form: Form; over: string }>();
  const present = useStatus(({ grid }) => JSON.stringify(grid ?? PLANE));
  const form = draft.value?.over === present ? draft.value.form : (status.peek().grid ?? PLANE);
  const { shape, sideways } = form;
  const canBeEndless = shape === "torus" || shape === "deadBorder";
  const change = (changes: Partial<Form>) => (draft.value = { form: { ...form, ...changes }, over: present });
  const number = (label: string, key: "width" | "height" | "shift") => (
    <label class="grow">
      {label}
      <input
        type="number"
        required
        min={key === "shift" ? undefined : canBeEndless ? 0 : 1}
        value={Number.isNaN(form[key]) ? undefined : form[key]}
        onInput={({ currentTarget }) => change({ [key]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  const apply = async () => {
    await setGrid(shape === "plane" ? undefined : { ...form, shape });
  };
  const canShift = shape === "torus" || shape === "klein";
  return (
    <>
      <h2>Grid</h2>
      <form class="stack" onSubmit={submitting(() => attempt(apply))}>
        <label>
          Shape
          <select
            value={shape}
            onChange={({ currentTarget }) => change({ shape: currentTarget.value as Form["shape"] })}
          >
            {Object.entries(SHAPES).map(([value, { name }]) => (
              <option key={value} value={value}>
                {capitalised(name)}
              </option>
            ))}
          </select>
        </label>
        <p class="note">
          {SHAPES[shape].about}
          {canBeEndless && " A side of 0 is endless."}
        </p>
        {shape !== "plane" && (
          <div class="row">
            {number("Width", "width")}
            {shape !== "sphere" && number("Height", "height")}
            {canShift && number("Shift", "shift")}
          </div>
        )}
        {(shape === "klein" || (canShift && form.shift !== 0)) && (
          <label>
            {shape === "klein" ? "Mirrored edges" : "Shifted edges"}
            <select
              value={`${sideways}`}
              onChange={({ currentTarget }) => change({ sideways: currentTarget.value === "true" })}
            >
              <option value="false">Top and bottom</option>
              <option value="true">Left and right</option>
            </select>
          </label>
        )}
        <button type="submit" class="primary">
          Apply
        </button>
      </form>
    </>
  );
}
