// One board's simulation. It runs in the app's worker, or in the page for an embedded board.
import { Workbench } from "../../pkg/lifelab.js";
import { type AnswerTo, attempt, nested, type Question, type Refusal, type Reply, type Request } from "./protocol.ts";

const SHORTEST_SLICE_MS = 28;
/** About as long as the page may take to send its next request. */
const AHEAD_MS = 8;
const BETWEEN_BUSY_PICTURES_MS = 150;

export class Session {
  readonly #workbench = new Workbench();
  readonly #longestSlice: number;
  #paintingMs = 0;
  #paintedAt = 0;
  #wasBusy = false;
  #mayWorkAhead = false;
  /** Set if a move through time ended between two requests. */
  #ended?: { refusal?: Refusal };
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
    // Work that outlasts a frame gets longer slices, to leave painting a thirtieth of the time if they can.
    const slice = calls.length > 0 ? 8 : Math.max(SHORTEST_SLICE_MS, this.#paintingMs * 29);
    // If a move ended since the last reply, the page must see that before play goes on: a script may stop there.
    const ended = this.#ended;
    this.#ended = undefined;
    const { refusal = ended?.refusal } = attempt(() => {
      if (generations > 0 && !ended) workbench.execute({ play: { generations } });
      workbench.work(Math.min(slice, this.#longestSlice));
    });
    const started = performance.now();
    const canWait = this.#wasBusy && calls.length === 0 && started - this.#paintedAt < BETWEEN_BUSY_PICTURES_MS;
    const early = canWait ? workbench.status() : undefined;
    // Painting can move the view, so the status comes after it.
    const picture = early?.busy ? undefined : this.#paint();
    const status = early?.busy ? early : workbench.status();
    this.#wasBusy = status.busy !== undefined;
    this.#mayWorkAhead = status.isMoving && calls.length === 0;
    if (picture) {
      this.#paintedAt = performance.now();
      this.#paintingMs += (this.#paintedAt - started - this.#paintingMs) / 4;
    }
    return { results, refusal, status, picture };
  }

  /** Uses the time that a reply and the next request spend on their way. */
  workAhead() {
    if (!this.#mayWorkAhead) return;
    const { refusal } = attempt(() => this.#workbench.work(AHEAD_MS));
    if (refusal || !this.#workbench.status().isMoving) this.#ended = { refusal };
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
