// The page's side of an explorer's thread.
import { Thread } from "../../board/thread.ts";
import type { Exploring } from "./explorer.ts";

export const startThread = () =>
  new Thread<Exploring>(
    new Worker(new URL("./explorer.ts", import.meta.url), { type: "module" }),
    "The rule explorer stopped",
  );
