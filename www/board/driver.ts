// The requestAnimationFrame loop. It owns play state, so Pause is instant, and keeps one request in flight.
import { BoardCanvas } from "./canvas.ts";
import {
  type Arguments,
  type Command,
  type Method,
  type Reply,
  type Request,
  type Returned,
  type Scene,
  type Status,
  toError,
} from "./protocol.ts";
import { perSecond } from "./speed.ts";

export type Connection = (request: Request) => Promise<Reply>;

interface Call {
  method: Method;
  args: unknown[];
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Frames come a little early or late, and should not be skipped for it. */
const JITTER_MS = 4;

export class Driver {
  speed = perSecond(10);
  status?: Status;
  scene?: Scene;
  /** Told of every reply at once, also in a hidden tab. */
  readonly onReply = new Set<(status: Status) => void>();
  /** Told in the frame that paints the board. */
  readonly onFrame = new Set<(status: Status) => void>();
  onError: (error: unknown) => void = reportError;

  readonly #canvas: BoardCanvas;
  #connection: Connection;
  #playing = false;
  #resting = false;
  #queued: Call[] = [];
  #sent?: Call[];
  #spare: ArrayBuffer[] = [];
  #frameRequested = false;
  #isStale = false;
  #dueAt = 0;

  constructor(canvas: HTMLCanvasElement, connection: Connection) {
    this.#connection = connection;
    this.#canvas = new BoardCanvas(canvas, (...screen) => this.do("resize", ...screen));
  }

  get playing() {
    return this.#playing;
  }

  set playing(playing: boolean) {
    if (playing === this.#playing) return;
    this.#playing = playing;
    this.#dueAt = 0;
    if (!playing) this.command("halt");
    this.#tell();
    this.#requestFrame();
  }

  /** A resting board stays in play, but does nothing: it is off screen. */
  set resting(resting: boolean) {
    this.#resting = resting;
    this.#requestFrame();
  }

  /** Calls a method of the simulation, in order with all others. */
  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Returned<M>> {
    return new Promise((resolve, reject) => {
      this.#queued.push({ method, args, resolve, reject });
      queueMicrotask(() => this.#queued.length > 0 && this.#send(0));
    });
  }

  /** A call whose result does not matter, and whose refusal goes to `onError`. */
  do<M extends Method>(method: M, ...args: Arguments<M>) {
    this.call(method, ...args).catch((error) => this.onError(error));
  }

  command(name: Command) {
    this.do("command", name);
  }

  /** Has the page shown afresh in the next frame. */
  refresh() {
    this.#isStale = true;
    this.#requestFrame();
  }

  /** Goes on with a new simulation after a crash. */
  reconnect(connection: Connection) {
    const lost = [...(this.#sent ?? []), ...this.#queued];
    [this.#connection, this.#sent, this.#queued, this.#playing] = [connection, undefined, [], false];
    for (const call of lost) call.reject(new DOMException("The simulation restarted.", "AbortError"));
    this.#canvas.measure();
  }

  close() {
    this.#playing = false;
    this.#canvas.close();
    this.#connection = () => new Promise(() => {});
  }

  get #isRunning() {
    return this.#playing && !this.#resting;
  }

  #requestFrame() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  #frame(now: number) {
    this.#frameRequested = false;
    const { generations, intervalMs } = this.speed;
    if (this.#isRunning && !this.#sent && now >= Math.min(this.#dueAt, now + intervalMs) - JITTER_MS) {
      this.#dueAt = Math.max(Math.min(this.#dueAt, now + intervalMs), now - JITTER_MS) + intervalMs;
      this.#send(generations);
    }
    if (this.#isStale) {
      this.#isStale = false;
      if (this.scene) this.#canvas.paint(this.scene);
      this.#tell();
    }
    if (this.#isRunning) this.#requestFrame();
  }

  #tell() {
    for (const listener of this.onFrame) if (this.status) listener(this.status);
  }

  async #send(generations: number) {
    if (this.#sent) return;
    const sent = this.#queued;
    [this.#sent, this.#queued] = [sent, []];
    const calls = sent.map(({ method, args }) => ({ method, args }));
    const { results, refusal, status, picture } = await this.#connection({
      calls,
      generations,
      buffer: this.#spare.pop(),
    });
    [this.#sent, this.status, this.#isStale] = [undefined, status, true];
    if (refusal) {
      this.playing = false;
      this.onError(toError(refusal));
    }
    // Unfinished work goes on at once, without waiting for a frame; but nobody watches a hidden tab play.
    const goesOn = status.hasWork && (status.busy || !this.#playing || (this.#isRunning && !document.hidden));
    if (goesOn || this.#queued.length > 0)
      this.#send(goesOn && this.#isRunning && !status.busy ? this.speed.generations : 0);
    if (picture) {
      this.scene = picture.scene;
      this.#canvas.load(picture.scene, picture.buffer);
      this.#spare.push(picture.buffer);
    }
    results.forEach(({ value, refusal }, index) => {
      if (refusal) sent[index]?.reject(toError(refusal));
      else sent[index]?.resolve(value as never);
    });
    for (const listener of this.onReply) listener(status);
    this.#requestFrame();
  }
}
