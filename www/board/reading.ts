// The reader in the page itself, for images and where no worker may run. Import it late: it is large.
import init, * as reader from "../../pkg/reader/reader.js";
import { compileReader } from "./module.ts";

let started: Promise<unknown> | undefined;

export async function startReader() {
  const module = await compileReader();
  started ??= init({ module_or_path: module });
  await started;
  return reader;
}
