import type { Driver } from "../board/driver.ts";
import type { Autosave } from "./autosave.ts";

/** What each part of the page is set up with. */
export interface App {
  module: WebAssembly.Module;
  driver: Driver;
  autosave: Autosave;
}
