/// <reference lib="esnext.disposable" />
export type { Find, Findings, Growth, Identity, Kind, SearchOptions, SoupOptions, Tally } from "../../pkg/lifelab.js";
export { search, Universe } from "../../pkg/lifelab.js";

/** Loads the WebAssembly. Call it before anything else; calling it again does no harm. */
export default function init(): Promise<void>;
