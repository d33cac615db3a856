// One board's simulation. It runs in the app's worker, or in the page for an embedded board.
import { Workbench } from "../../pkg/lifelab.js";
import { isRefusal, type Reply, type Request } from "./protocol.ts";

export function attempt<T>(work: () => T) {
  try {
    return { value: work() };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

export class Session {
  readonly #workbench = new Workbench();
  readonly #longestSlice: number;
  #paintingMs = 0;

  constructor(longestSliceMs: number) {
    this.#longestSlice = longestSliceMs;
  }

  answer({ calls, generations, buffer }: Request): Reply {
    const workbench = this.#workbench;
    const results = calls.map(({ method, args }) => attempt(() => Reflect.apply(workbench[method], workbench, args)));
    // A slice fills a frame, or more if painting would otherwise take over an eighth of the time.
    const slice = calls.length > 0 ? 8 : Math.max(13, this.#paintingMs * 7);
    const { refusal } = attempt(() => {
      if (generations > 0) workbench.play(generations);
      workbench.work(Math.min(slice, this.#longestSlice));
    });
    const started = performance.now();
    const status = workbench.status();
    const picture = status.replaying ? undefined : this.#paint(buffer);
    this.#paintingMs += (performance.now() - started - this.#paintingMs) / 4;
    return { results, refusal, status, picture };
  }

  #paint(spare: ArrayBuffer | undefined) {
    const scene = this.#workbench.scene();
    const bytes = scene.width * scene.height * 4;
    const buffer = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
    this.#workbench.pixels(new Uint8ClampedArray(buffer, 0, bytes));
    return { scene, buffer };
  }

  free() {
    this.#workbench.free();
  }
}
