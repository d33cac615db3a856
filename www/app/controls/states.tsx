// The palette of states to draw with.
import { driver, useStatus } from "../state/board.ts";
import { useLoaded } from "./hooks.ts";

export function States() {
  const [pen, palette] = [
    useStatus(({ pen }) => pen),
    useStatus(({ rule, look, colouring }) => JSON.stringify([rule, look, colouring])),
  ];
  const states = useLoaded(() => driver.ask({ type: "states" }), [palette]);
  return (
    <div id="states" class="strip" role="radiogroup" aria-label="Draw in state">
      {states?.map(({ name, rgb }, index) => (
        <label key={index} title={`State ${index + 1}`}>
          <input
            type="radio"
            name="state"
            checked={pen === index + 1}
            style={{ backgroundColor: `rgb(${rgb})` }}
            onChange={() => driver.do({ type: "setPen", state: index + 1 })}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
