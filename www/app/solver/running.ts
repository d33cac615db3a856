// Runs one problem at a time on every core. It goes on while its panel is closed.
import { signal } from "@preact/signals";
import type { Found, Posed, Report, RuleFiles } from "../../board/protocol.ts";
import { Thread } from "../../board/thread.ts";
import { driver, now } from "../state/board.ts";
import { panel, solving } from "../state/layout.ts";
import { attempt, showNotice } from "../state/messages.ts";
import { settings } from "../state/settings.ts";
import { filesFor } from "../storage/rules.ts";
import type { Solving } from "./solver.ts";

export type Asker = "earlier" | "solve";

export interface Run {
  posed: Posed;
  /** The answers that came before this run's. */
  earlier: Found["cells"][];
  /** How long it goes on looking for a smaller answer after each that it finds. */
  patienceMs: number;
  best?: Found;
  /** The best answer in the stored form. */
  stored?: Uint8Array;
  report?: Report;
  seconds?: number;
  ending?: "finished" | "stopped" | "memory";
}

export const runs = { earlier: signal<Run>(), solve: signal<Run>() };

const cores = navigator.hardwareConcurrency || 2;

let stopper: AbortController | undefined;

export const stop = () => stopper?.abort();

async function ruleFiles(rule = ""): Promise<RuleFiles> {
  const [name = ""] = rule.split(":");
  const own = name === now().rule.spelling && (await driver.ask({ type: "ownRule" }));
  return own ? [[name, own]] : filesFor(name);
}

/** Floats a run's answer over the board. */
export async function float({ posed: { target, problem }, stored }: Run) {
  if (!stored) return;
  const [source, inPlace] = [{ stored }, problem.rows?.some((row) => /[o.]/.test(row)) ?? false];
  driver.playing = false;
  await driver.run({
    type: "solver",
    command: target ? { floatEarlier: { source, target } } : { floatAnswer: { source, inPlace } },
  });
}

async function race(asker: Asker, first: Run, controller: AbortController) {
  const { posed, earlier, patienceMs } = first;
  const [{ problem, origin }, started] = [posed, performance.now()];
  const files = await ruleFiles(problem.rule);
  let [run, timer] = [first, 0];
  const update = (changes: Partial<Run>) => {
    run = { ...run, ...changes, seconds: (performance.now() - started) / 1000 };
    if (stopper === controller) runs[asker].value = run;
  };
  const finish = () => {
    update({ ending: "finished" });
    controller.abort();
  };
  const store = async (best: Found) => {
    const stored = await driver.ask({ type: "solved", cells: best.cells, origin, rule: problem.rule ?? "", files });
    if (run.best === best) update({ stored });
  };
  let storing = Promise.resolve();
  const hear = (report: Report) => {
    const { best, ruledOut = run.report?.ruledOut } = report;
    update({ report: { ...report, ruledOut } });
    if (best && best.cells.length < (run.best?.cells.length ?? Infinity)) {
      update({ best });
      storing = store(best);
      clearTimeout(timer);
      if (patienceMs < Infinity) timer = window.setTimeout(finish, patienceMs);
    }
    if (report.isOver && report.isProved) finish();
    return report;
  };
  const megabytes = Math.floor(settings.peek().memoryMegabytes / cores);
  const runThread = async (_: unknown, index: number) => {
    const worker = new Worker(new URL("./solver.ts", import.meta.url), { type: "module" });
    const thread = new Thread<Solving>(worker, "The solver stopped", controller.signal);
    try {
      await thread.ask("pose", problem, files, { earlier, thread: index, threads: cores, megabytes });
      while (!hear(await thread.ask("work", run.best?.cells.length)).isOver);
    } catch (cause) {
      if (!controller.signal.aborted) throw cause;
    } finally {
      thread.end();
    }
  };
  await Promise.all(Array.from({ length: cores }, runThread)).finally(() => clearTimeout(timer));
  update({ ending: run.ending ?? (controller.signal.aborted ? "stopped" : "memory") });
  await storing;
  return run;
}

export async function start(asker: Asker, first: Run) {
  stop();
  const [controller, other] = [new AbortController(), runs[asker === "solve" ? "earlier" : "solve"]];
  if (other.value && !other.value.ending) other.value = { ...other.value, ending: "stopped" };
  [stopper, runs[asker].value, solving.value] = [controller, first, asker];
  try {
    const run = await race(asker, first, controller);
    if (stopper !== controller) return;
    if (panel.value !== asker)
      showNotice(run.best ? "The solver has an answer." : "The solver has ended with no answer.", {
        label: "Show it",
        run: () => (panel.value = asker),
      });
    // What the person is carrying about must not be dropped for it.
    else if (now().ghost !== "lifted" && now().ghost !== "stamp") await attempt(() => float(run));
  } catch (cause) {
    if (stopper === controller) runs[asker].value = undefined;
    throw cause;
  } finally {
    controller.abort();
    if (stopper === controller) solving.value = undefined;
  }
}

export function findAnother(asker: Asker, { posed, earlier, best }: Run, patienceMs: number) {
  const problem = { ...posed.problem, maxPopulation: undefined };
  return start(asker, { posed: { ...posed, problem }, earlier: best ? [...earlier, best.cells] : earlier, patienceMs });
}

/** In the box that gave the best answer, until it is stopped or has a proof. */
export function findSmaller(asker: Asker, { posed, earlier, best, stored }: Run) {
  const problem = { ...(best?.problem ?? posed.problem), maxPopulation: best && best.cells.length - 1 };
  return start(asker, { posed: { ...posed, problem }, earlier, best, stored, patienceMs: Infinity });
}
