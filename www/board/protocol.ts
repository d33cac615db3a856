// What the page and the simulation say to each other.
import type {
  Answer,
  Contents,
  Context,
  Command as RustCommand,
  Question as RustQuestion,
  Scene,
  Status,
} from "../../pkg/lifelab.js";

// These are generated from the Rust types.
export type * from "../../pkg/lifelab.js";

/** Rust has a variant as `"step"` or `{ zoom: { … } }`. The page writes either as `{ type, … }`. */
type Flattened<Variant> = Variant extends string
  ? { type: Variant }
  : { [Name in keyof Variant]: { type: Name } & Variant[Name] }[keyof Variant];

export type Command = Flattened<RustCommand>;
export type Question = Flattened<RustQuestion>;

export const nested = <Variant>({ type, ...fields }: { type: string }) =>
  (Object.keys(fields).length > 0 ? { [type]: fields } : type) as Variant;

export type AnswerTo<Q extends Question> = Extract<Answer, { type: Q["type"] }>["value"];

export type Call = { command: Command } | { question: Question };

export interface Refusal {
  code: string;
  message: string;
  line?: number;
  /** The name of a rule file that would help. */
  wantedRule?: string;
}

export interface Request {
  calls: Call[];
  /** How far to play in this frame; 0 for not at all. */
  generations: number;
  /** The pixels of an earlier reply, to be filled again. */
  buffer?: ArrayBuffer;
}

export interface Reply {
  results: { value?: unknown; refusal?: Refusal }[];
  /** Why running stopped. */
  refusal?: Refusal;
  status: Status;
  /** Missing in most replies during long work. */
  picture?: { scene: Scene; buffer: ArrayBuffer };
}

export interface Input extends Context {
  content: string | Blob;
  /** Of its file, for a pattern that has none of its own. */
  name: string;
}

export type ToWorker = { module: WebAssembly.Module; lock: string } | { request: Request };

/** The functions that a thread serves. */
export type Work = Record<string, (...inputs: never[]) => unknown>;

export type ToThread = { module: WebAssembly.Module } | { name: string; inputs: unknown[] };

export type FromWorker<Progress = never> =
  | { locked: true }
  | { reply: Reply }
  | { progress: Progress }
  | { value: unknown }
  | { refusal: Refusal }
  | { crash: Crash };

/** Anything else that is thrown is a crash, after which the WebAssembly cannot be trusted. */
export function isRefusal(error: unknown): error is Error & Refusal {
  return error instanceof Error && "code" in error && typeof error.code === "string";
}

export interface Crash {
  cause: "memory" | "no worker" | "fault";
  /** A clause for a message. */
  text: string;
}

/** An allocation that fails leaves only a bare trap. A memory that cannot double tells that from other crashes. */
export function causeOfCrash(error: unknown, memory?: WebAssembly.Memory): Crash {
  try {
    if (error instanceof WebAssembly.RuntimeError) memory?.grow(memory.grow(0));
    return { cause: "fault", text: `${error}` };
  } catch {
    return { cause: "memory", text: "the browser’s memory is full" };
  }
}

export const toRefusal = ({ code, message, line, wantedRule }: Refusal) => ({ code, message, line, wantedRule });

export function toError({ message, ...details }: Refusal): Error & Refusal {
  return Object.assign(new Error(message), details);
}

/** Turns a refusal into a value, which can pass between threads. */
export function attempt<T>(work: () => T) {
  try {
    return { value: work() };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: toRefusal(error) };
  }
}

/** The first pattern that was read, or else the reason why there is none. */
export function firstPattern({ patterns: [pattern], refusals: [refusal] }: Contents) {
  if (pattern) return pattern;
  throw toError(refusal ?? { code: "format", message: "There is no pattern here." });
}
