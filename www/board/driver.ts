// The requestAnimationFrame loop. It owns play state, so Pause is instant, and keeps one request in flight.
import { BoardCanvas } from "./canvas.ts";
import {
  type AnswerTo,
  type Call,
  type Command,
  type Question,
  type Reply,
  type Request,
  type Scene,
  type Status,
  toError,
} from "./protocol.ts";
import { perSecond } from "./speed.ts";

export type Connection = (request: Request) => Promise<Reply>;

interface Pending {
  call: Call;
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
  #connection?: Connection;
  #playing = false;
  #resting = false;
  #queued: Pending[] = [];
  #sent?: Pending[];
  #spare: ArrayBuffer[] = [];
  #frameRequested = false;
  #isStale = false;
  /** During long work most replies have no picture, and the canvas is left alone. */
  #unpainted?: Scene;
  #dueAt = 0;
  #lastCue?: number;

  /** Calls wait until it is connected. */
  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = new BoardCanvas(canvas, (screen) => this.do({ type: "resize", screen }));
  }

  get playing() {
    return this.#playing;
  }

  set playing(playing: boolean) {
    if (playing === this.#playing) return;
    this.#playing = playing;
    this.#dueAt = 0;
    if (!playing) this.do({ type: "halt" });
    this.#tell();
    this.#requestFrame();
  }

  /** A resting board stays in play, but does nothing: it is off screen. */
  set resting(resting: boolean) {
    this.#resting = resting;
    this.#requestFrame();
  }

  /** Has the simulation carry out a command, in order with all other calls. */
  run(command: Command) {
    return this.#call<void>({ command });
  }

  /** A command whose refusal goes to `onError`. */
  do(command: Command) {
    this.run(command).catch((error) => this.onError(error));
  }

  ask<Q extends Question>(question: Q) {
    return this.#call<AnswerTo<Q>>({ question });
  }

  /** Tells the simulation the canvas's size now, without waiting for a frame. */
  measure() {
    this.#canvas.measure();
  }

  /** Goes on with a new simulation: at the start, or after a crash. */
  connect(connection: Connection) {
    const lost = this.#connection ? [...(this.#sent ?? []), ...this.#queued.splice(0)] : [];
    [this.#connection, this.#sent, this.#playing] = [connection, undefined, false];
    this.#lastCue = undefined;
    for (const { reject } of lost) reject(new DOMException("The simulation restarted.", "AbortError"));
    this.measure();
    this.#send(0);
  }

  close() {
    this.#playing = false;
    this.#canvas.close();
    this.#connection = undefined;
  }

  #call<T>(call: Call) {
    return new Promise<T>((resolve, reject) => {
      this.#queued.push({ call, resolve, reject });
      queueMicrotask(() => this.#queued.length > 0 && this.#send(0));
    });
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
      if (this.#unpainted) this.#canvas.paint(this.#unpainted);
      this.#unpainted = undefined;
      this.#tell();
    }
    if (this.#isRunning) this.#requestFrame();
  }

  #tell() {
    for (const listener of this.onFrame) if (this.status) listener(this.status);
  }

  async #send(generations: number) {
    if (this.#sent || !this.#connection) return;
    const sent = this.#queued;
    [this.#sent, this.#queued] = [sent, []];
    const calls = sent.map(({ call }) => call);
    const { results, refusal, status, picture } = await this.#connection({
      calls,
      generations,
      buffer: this.#spare.pop(),
    });
    [this.#sent, this.status, this.#isStale] = [undefined, status, true];
    if (status.cue && status.cue.number !== this.#lastCue) {
      this.#lastCue = status.cue.number;
      this.playing = status.cue.plays;
    }
    if (refusal) {
      this.playing = false;
      this.onError(toError(refusal));
    }
    // Unfinished work goes on at once, without waiting for a frame; but nobody watches a hidden tab play.
    const isBehind = status.isMoving && this.#isRunning && !status.busy && !document.hidden;
    const goesOn = status.hasWork && (status.busy || !this.#playing);
    if (isBehind || goesOn || this.#queued.length > 0) this.#send(isBehind ? this.speed.generations : 0);
    if (picture) {
      this.scene = this.#unpainted = picture.scene;
      this.#canvas.load(picture.scene, picture.buffer);
      this.#spare.push(picture.buffer);
    }
    for (const listener of this.onReply) listener(status);
    results.forEach(({ value, refusal }, index) => {
      if (refusal) sent[index]?.reject(toError(refusal));
      else sent[index]?.resolve(value as never);
    });
    this.#requestFrame();
  }
}
