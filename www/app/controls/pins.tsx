// The buttons that stand on the board: a circuit's switches and lamps, and a lesson's sockets.
import { Lightbulb, LightbulbOff, Minus, Plus } from "lucide-preact";
import type { CSSProperties } from "preact";
import type { Button, Reading } from "../../board/protocol.ts";
import { operate } from "../actions/circuits.ts";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { shownCircuit } from "../state/circuit.ts";
import { attempt } from "../state/messages.ts";
import "../../styles/circuits.css";

/** By the least CSS pixels a cell. From further away the buttons would hide the circuit, and each other. */
const SIZES = { roomy: 5, usual: 3, small: 1, tiny: 0.4 };

export const digit = (value: boolean | undefined) => (value === undefined ? "?" : Number(value));

/** After a click, as opposed to a key, the keys go on working the board. */
const pressing = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail > 0) focusBoard();
  action();
};

type Placing = { style?: CSSProperties; tabIndex?: number };

export const Switch = ({ input: { name, value }, ...placing }: { input: Reading } & Placing) => (
  <button
    type="button"
    role="switch"
    class="switch"
    aria-checked={value === true}
    aria-label={name}
    data-repeats
    onClick={pressing(() => operate({ flip: name }))}
    {...placing}
  >
    {name}
    <b>{digit(value)}</b>
  </button>
);

export const Lamp = ({ output: { name, value }, style }: { output: Reading } & Placing) => (
  <span class={value ? "lamp lit" : "lamp"} role="img" aria-label={`${name}: ${digit(value)}`} style={style}>
    {value ? <Lightbulb /> : <LightbulbOff />}
    {name} <b>{digit(value)}</b>
  </span>
);

const at = ({ x, y }: Pick<Button, "x" | "y">) => ({ left: `${x}px`, top: `${y}px` });
const beside = ({ x, y, isLeft }: Button) => ({ ...at({ x, y }), translate: `${isLeft ? "-100%" : 0} -50%` });

export function Pins() {
  const circuit = shownCircuit.value;
  const sockets = useStatus(({ practice }) => (practice?.sockets.length ? practice.sockets : undefined));
  const size = useStatus(({ cellSize }) => Object.entries(SIZES).find(([, least]) => cellSize >= least)?.[0]);
  if (!(circuit || sockets) || !size) return null;
  return (
    <div id="pins" class={size}>
      {circuit?.outputs.map((output) =>
        output.buttons.map((button) => <Lamp key={output.name} output={output} style={beside(button)} />),
      )}
      {/* The keyboard reaches each input once, in the panel. */}
      {circuit?.inputs.map((input) =>
        input.buttons.map((button, use) => <Switch key={use} input={input} style={beside(button)} tabIndex={-1} />),
      )}
      {sockets?.map(({ name, isFilled, button }, index) => (
        <button
          key={name}
          type="button"
          class="socket"
          aria-label={name}
          aria-pressed={isFilled}
          style={at(button)}
          onClick={pressing(() => attempt(() => driver.run({ type: "toggleSocket", index })))}
        >
          {isFilled ? <Minus /> : <Plus />}
          <span>{name}</span>
        </button>
      ))}
    </div>
  );
}
