// Parts of the page that are downloaded when they are first shown, to keep the first load small.
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { showError } from "../state/messages.ts";

export function later(load: () => Promise<{ default: FunctionComponent }>, giveUp?: () => void) {
  const loaded = signal<FunctionComponent>();
  const fail = () => {
    giveUp?.();
    showError("That part of Life Lab could not be downloaded. Check the connection, and reload the page.");
  };
  return () => {
    const Part = loaded.value;
    useEffect(() => void load().then((module) => (loaded.value = module.default), fail), []);
    return Part ? <Part /> : null;
  };
}
