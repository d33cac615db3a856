// The Solve panel's problem, which is kept with its painted cells so that it survives a reload.
import { signal } from "@preact/signals";
import type { Posed, SolverCommand } from "../../board/protocol.ts";
import { driver, now } from "../state/board.ts";
import { readProblem, writeProblem } from "../storage/database.ts";
import { tabMemory } from "../storage/tab.ts";

const USUAL = {
  kind: "still life" as "still life" | "oscillator" | "spaceship",
  period: 3,
  dx: 0,
  dy: -1,
  symmetry: "C1",
  /** Empty for the board's. */
  rule: "",
  grow: true,
};

export type Choices = typeof USUAL;

export const choices = signal(USUAL);

export const tell = (command: SolverCommand) => driver.run({ type: "solver", command });

export const unknown = (width: number, height: number) => Array<string>(height).fill("?".repeat(width));

export async function pose(): Promise<Posed> {
  const { problem, ...posed } = await driver.ask({ type: "posed", generations: undefined });
  const { kind, period, dx, dy, symmetry, rule, grow } = choices.value;
  const rows = grow && !now().sketch.isPainted ? [] : problem.rows;
  const motion = { "still life": {}, oscillator: { period }, spaceship: { period, dx, dy } }[kind];
  if (kind === "spaceship" && dx === 0 && dy === 0) throw new Error("A spaceship moves: give it a way to go.");
  return { ...posed, problem: { ...problem, ...motion, rows, symmetry, grow, rule: rule.trim() || problem.rule } };
}

/** Each tab has its own, and a new tab begins with the latest. */
export async function keepProblem() {
  const { problem, origin } = await driver.ask({ type: "posed", generations: undefined });
  const text = JSON.stringify({ version: 1, ...choices.peek(), rows: problem.rows, at: origin.map(String) });
  if (text === tabMemory("problem")) return;
  tabMemory("problem", text);
  await writeProblem(text);
}

export async function restoreProblem() {
  const { version, rows, at, ...kept } = JSON.parse(tabMemory("problem") || (await readProblem()) || "{}");
  if (version !== 1) return;
  choices.value = { ...USUAL, ...kept };
  await tell({ setSketch: { rows, at: at.map(BigInt) } });
}

export async function takeExample(example: Partial<Choices>, rows: string[]) {
  const { rule = "B3/S23" } = example;
  choices.value = { ...USUAL, ...example, rule: rule === now().rule.spelling ? "" : rule };
  await tell({ setSketch: { rows, at: undefined } });
}
