// The benchmark's rows for circuits: building them, and how long their lamps take to answer.
import { buildCircuit } from "../pkg/lifelab.js";
import { cpuSeconds } from "./search.mjs";

const FRAMES_A_SECOND = 60;

/** @param {string} formula */
function build(formula) {
  let comments = "";
  const seconds = cpuSeconds(() => {
    const circuit = buildCircuit(formula, "");
    comments = circuit.comments;
    circuit.free();
  });
  const [delay = 0, step = 1] = [/ delay (\d+)/, / STEP (\d+)/].map((field) => Number(field.exec(comments)?.[1]));
  const playing = (delay / step / FRAMES_A_SECOND).toFixed(1);
  return `built in ${(1000 * seconds).toFixed(0)} ms of CPU time; answers in ${delay} generations, or ${playing} s of play`;
}

/** A chain is the longest way through 48 gates. @param {string} gate */
const chain = (gate) => Array.from({ length: 49 }, (_, index) => "abcdef"[index % 6]).join(` ${gate} `);

export const CIRCUITS = {
  "circuits, a and not b": () => build("a and not b"),
  "circuits, the 2-bit adder": () => build("2-bit adder"),
  "circuits, a chain of 48 ORs": () => build(chain("or")),
  "circuits, a chain of 48 XORs": () => build(chain("xor")),
};
