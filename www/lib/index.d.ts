/// <reference lib="esnext.disposable" />
export type {
  Findings,
  Growth,
  Identity,
  Kind,
  Problem,
  RenderOptions,
  SavedFind as Find,
  SearchOptions,
  Solution,
  SolveOptions,
  SoupOptions,
  Tally,
  Theme,
} from "../../pkg/lifelab.js";
export { search, solve, Universe } from "../../pkg/lifelab.js";

/** Loads the WebAssembly. Call it before anything else; calling it again does no harm. */
export default function init(): Promise<void>;
