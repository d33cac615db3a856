// `npm run build`: sets up what is missing, and writes the library to pkg/ and the site to dist/.
import { buildSite } from "./site.mjs";
import { buildWasm } from "./wasm.mjs";

buildWasm();
await buildSite();
