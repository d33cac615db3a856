// The switches and lamps of the board's circuit, and its truth table.
import type { CircuitStatus } from "../../board/protocol.ts";
import { operate } from "../actions/circuits.ts";
import { digit, Lamp, Switch } from "../controls/pins.tsx";
import { playing } from "../state/board.ts";
import { shownCircuit } from "../state/circuit.ts";

function progress({ row, hasAnswer, sum, outputs }: CircuitStatus) {
  if (row === undefined) return "A switch is broken. Undo may mend it.";
  if (!hasAnswer) return playing.value ? "The gliders are working it out…" : "Press Play, and the gliders work it out.";
  return sum
    ? `${sum[0]} + ${sum[1]} = ${sum[2]}`
    : outputs.map(({ name, value }) => `${name} = ${digit(value)}`).join(", ");
}

const Table = ({ inputs, outputs, table, row: present }: CircuitStatus) => (
  <table id="truth-table">
    <caption class="unseen">Truth table</caption>
    <thead>
      <tr>
        {[...inputs, ...outputs].map(({ name }, column) => (
          <th key={column} scope="col" class={column < inputs.length ? "" : "output"}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>
      {table.map((lamps, row) => (
        <tr key={row} aria-current={row === present}>
          {inputs.map(({ name }, place) => (
            <td key={name}>{(row >> (inputs.length - 1 - place)) & 1}</td>
          ))}
          {outputs.map((_, place) => (
            <td key={place} class="output">
              {digit(lamps?.[place])}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

export function TruthTable() {
  const circuit = shownCircuit.value;
  if (!circuit) return null;
  return (
    <div class="stack" id="console">
      <div class="pins">
        {circuit.inputs.map((input) => (
          <Switch key={input.name} input={input} />
        ))}
        {circuit.outputs.map((output) => (
          <Lamp key={output.name} output={output} />
        ))}
      </div>
      <div class="row" id="progress">
        <p id="answer" class={circuit.hasAnswer ? "grow ready" : "grow"} role="status">
          {progress(circuit)}
        </p>
        <button
          type="button"
          class="outlined"
          title="Skip to the answer"
          aria-disabled={circuit.hasAnswer}
          onClick={() => operate("skipToAnswer")}
        >
          Skip ahead
        </button>
      </div>
      <div class="table">
        <Table {...circuit} />
      </div>
    </div>
  );
}
