// What the page and the simulation say to each other.
import type { Scene, Status, Workbench } from "../../pkg/lifelab.js";

export type { Colouring, Command, Edges, LibraryEntry, Objects, Scene, Status } from "../../pkg/lifelab.js";

export type Method = Exclude<keyof Workbench, symbol | "free" | "scene" | "pixels" | "status" | "work" | "play">;
export type Arguments<M extends Method> = Parameters<Workbench[M]>;
export type Returned<M extends Method> = ReturnType<Workbench[M]>;

export interface Refusal {
  code: string;
  message: string;
}

export interface Request {
  calls: { method: Method; args: unknown[] }[];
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
  /** Missing while the board is on its way back, and in most replies during long work. */
  picture?: { scene: Scene; buffer: ArrayBuffer };
}

/** A pattern in the stored form, and what had to be adjusted to read it. */
export interface Loaded {
  board: Uint8Array;
  notices: string[];
}

export type Source = { input: string | Blob; name: string } | { fragment: string };

export type ToWorker = { module: WebAssembly.Module; lock?: string } | { request: Request } | { source: Source };

export type FromWorker =
  | { locked: true }
  | { reply: Reply }
  | { progress: number }
  | { loaded: Loaded }
  | { refusal: Refusal }
  | { crash: string };

/** Anything else that is thrown is a crash, after which the WebAssembly cannot be trusted. */
export function isRefusal(error: unknown): error is Error & Refusal {
  return error instanceof Error && "code" in error && typeof error.code === "string";
}

export function toError({ code, message }: Refusal): Error & Refusal {
  return Object.assign(new Error(message), { code });
}
