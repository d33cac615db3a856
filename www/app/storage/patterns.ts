// My patterns: keeping and renaming them.
import { driver } from "../state/board.ts";
import { askToPersist, rethrowInWords } from "./database.ts";
import { type Entry, read, save } from "./shelves.ts";

function checkedName(typed: string) {
  if (!typed.trim()) throw new Error("Give the pattern a name first.");
  return typed.trim();
}

/** Keeps the selection, or else the board. */
export async function keep(typed: string) {
  const name = checkedName(typed);
  askToPersist();
  await save("pattern", { name, cells: await driver.ask({ type: "keep", name }) }).catch(rethrowInWords);
}

export async function rename({ id }: Entry, typed: string) {
  const name = checkedName(typed);
  const { entry: seen, cells: stored } = await read("pattern", id);
  const cells = await driver.ask({ type: "renamed", source: { stored }, name });
  await save("pattern", { seen, name, cells, savedAt: seen.savedAt }).catch(rethrowInWords);
}
