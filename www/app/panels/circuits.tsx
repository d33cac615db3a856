// Circuits: a formula or a ready-made circuit to build, and the console of the one on the board.
import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Mistake } from "../../board/protocol.ts";
import { buildCircuit, operate } from "../actions/circuits.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { isTouchScreen } from "../state/media.ts";
import { attempt } from "../state/messages.ts";
import { TruthTable } from "./truth-table.tsx";

/** It outlasts the panel. */
const formula = signal("");

export default function Circuits() {
  const [field, mistake] = [useRef<HTMLInputElement>(null), useSignal<Mistake>()];
  const readyMade = useLoaded(() => driver.ask({ type: "readyMadeCircuits" }), []);
  const title = useStatus(({ circuit, name, practice }) => (circuit && !practice ? name || "Circuit" : undefined));
  // On a phone, its keyboard would cover the ready-made circuits.
  useEffect(() => void (title || isTouchScreen.peek() || field.current?.focus()), []);
  const build = async (text: string) => {
    formula.value = text;
    mistake.value = await driver.ask({ type: "formulaMistake", formula: text });
    if (mistake.value) {
      const { before, atFault } = mistake.value;
      field.current?.focus();
      return field.current?.setSelectionRange(before.length, before.length + atFault.length);
    }
    await buildCircuit(text);
    focusBoard();
    document.getElementById("dock")?.scrollTo(0, 0);
  };
  return (
    <>
      <h2>{title ?? "Circuits"}</h2>
      {title ? (
        <>
          <TruthTable />
          <button type="button" class="outlined" onClick={() => operate("show")}>
            Show the whole circuit
          </button>
          <h3>Build another</h3>
        </>
      ) : (
        <p>Type a formula, and watch gliders work it out.</p>
      )}
      <form class="row" onSubmit={submitting(() => attempt(() => build(formula.value)))}>
        <input
          ref={field}
          type="text"
          class="grow"
          aria-label="Formula"
          aria-invalid={mistake.value !== undefined}
          aria-describedby="formula-help"
          placeholder="a and not b"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          value={formula.value}
          onInput={({ currentTarget }) => ([formula.value, mistake.value] = [currentTarget.value, undefined])}
        />
        <button type="submit" class="primary">
          Build
        </button>
      </form>
      {mistake.value && (
        <p id="mistake" role="alert">
          {mistake.value.text}
          <code>
            {mistake.value.before.slice(-40)}
            <mark>{mistake.value.atFault.slice(0, 20) || " "}</mark>
            {mistake.value.after.slice(0, 40)}
          </code>
        </p>
      )}
      <p class="note" id="formula-help">
        Join up to six names with and, or, xor, not and brackets. Xor means one or the other, but not both.
      </p>
      <div class="pins" id="ready-made">
        {readyMade?.map(({ name, formula }) => (
          <button key={name} type="button" class="outlined" onClick={() => attempt(() => build(formula))}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
