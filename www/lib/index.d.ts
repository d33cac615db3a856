/// <reference lib="esnext.disposable" />
export { Universe } from "../../pkg/lifelab.js";

/** Loads the WebAssembly. Call it before anything else; calling it again does no harm. */
export default function init(): Promise<void>;
