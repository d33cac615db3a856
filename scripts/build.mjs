import { buildWasm } from "./wasm.mjs";

buildWasm();
