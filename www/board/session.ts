// One board's simulation. It runs in the app's worker, or in the page for an embedded board.
import { Workbench } from "../../pkg/page/page.js";
import { type AnswerTo, attempt, nested, type Question, type Reply, type Request } from "./protocol.ts";

const SHORTEST_SLICE_MS = 28;
const BETWEEN_BUSY_PICTURES_MS = 150;

export class Session {
  readonly #workbench = new Workbench();
  readonly #longestSlice: number;
  #paintingMs = 0;
  #paintedAt = 0;
  #wasBusy = false;
  /** The page's buffer, until a picture takes it back. */
  #spare?: ArrayBuffer;

  constructor(longestSliceMs: number) {
    this.#longestSlice = longestSliceMs;
  }

  ask<Q extends Question>(question: Q) {
    return this.#workbench.answer(nested(question)).value as AnswerTo<Q>;
  }

  answer({ calls, generations, buffer }: Request): Reply {
    const workbench = this.#workbench;
    this.#spare = buffer ?? this.#spare;
    const results = calls.map((call) =>
      attempt(() => ("command" in call ? workbench.execute(nested(call.command)) : this.ask(call.question))),
    );
    // Work that outlasts a frame gets longer slices, to leave painting a sixteenth of the time if they can.
    const slice = calls.length > 0 ? 8 : Math.max(SHORTEST_SLICE_MS, this.#paintingMs * 15);
    const { refusal } = attempt(() => {
      if (generations > 0) workbench.execute({ play: { generations } });
      workbench.work(Math.min(slice, this.#longestSlice));
    });
    const started = performance.now();
    const canWait = this.#wasBusy && calls.length === 0 && started - this.#paintedAt < BETWEEN_BUSY_PICTURES_MS;
    const early = canWait ? workbench.status() : undefined;
    // Painting can move the view, so the status comes after it.
    const picture = early?.busy ? undefined : this.#paint();
    const status = early?.busy ? early : workbench.status();
    this.#wasBusy = status.busy !== undefined;
    if (picture) {
      this.#paintedAt = performance.now();
      this.#paintingMs += (this.#paintedAt - started - this.#paintingMs) / 4;
    }
    return { results, refusal, status, picture };
  }

  #paint() {
    const spare = this.#spare;
    this.#spare = undefined;
    const scene = this.#workbench.paint();
    const bytes = scene.width * scene.height * scene.detail ** 2 * 4;
    const buffer = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
    this.#workbench.pixels(new Uint8ClampedArray(buffer, 0, bytes));
    return { scene, buffer };
  }

  free() {
    this.#workbench.free();
  }
}
