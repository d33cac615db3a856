// Rules that the visitor has kept under names.
import { del, get, set } from "idb-keyval";
import type { World } from "../../board/protocol.ts";
import { askToPersist, keysFrom, rethrowInWords, store } from "./database.ts";
import { announceChange } from "./tab.ts";

const PREFIX = "named:";

export interface NamedWorld extends World {
  name: string;
}

export async function namedRules(): Promise<NamedWorld[]> {
  const read = async (key: string) => {
    const { rule = "", percent } = (await get<World>(key, store())) ?? {};
    return { name: key.slice(PREFIX.length), rule, percent };
  };
  return Promise.all((await keysFrom(PREFIX)).map(read));
}

export async function keepNamedRule({ name, rule, percent }: NamedWorld) {
  askToPersist();
  await set(PREFIX + name, { version: 1, rule, percent }, store()).catch(rethrowInWords);
  announceChange();
}

export async function forgetNamedRule(name: string) {
  await del(PREFIX + name, store()).catch(rethrowInWords);
  announceChange();
}

/** From a backup. One whose name is taken by another rule gets a number. Gives how many were new. */
export async function restoreNamedRules(rules: NamedWorld[]) {
  const here = await namedRules().catch(rethrowInWords);
  const before = here.length;
  for (const { name, rule, percent } of rules) {
    let free = name;
    for (let number = 2; here.some((other) => other.name === free && other.rule !== rule); number++)
      free = `${name} ${number}`;
    if (here.some((other) => other.name === free)) continue;
    here.push({ name: free, rule, percent });
    await keepNamedRule({ name: free, rule, percent });
  }
  return here.length - before;
}
