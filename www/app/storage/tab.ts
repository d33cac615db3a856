// What this tab remembers across a reload, and how it hears of changes that other tabs make to storage.
import { signal } from "@preact/signals";

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

/** The tab's name, the ids of its own board and of a linked one, the link in its address, its lesson and its problem. */
export function tabMemory(key: "tab" | "slot" | "visit" | "link" | "lesson" | "problem", value?: string) {
  try {
    if (value !== undefined) sessionStorage.setItem(`lifelab-${key}`, value);
    return sessionStorage.getItem(`lifelab-${key}`) ?? "";
  } catch {
    return "";
  }
}

export const thisTab = tabMemory("tab") || newId();
tabMemory("tab", thisTab);

/** Counts the changes to stored boards and patterns, by any tab, for lists to follow. */
export const shelfChanges = signal(0);

const channel = new BroadcastChannel("lifelab");

export function announceChange() {
  shelfChanges.value++;
  channel.postMessage("changed");
}

/** A tab that was frozen, or in the browser's page cache, has heard nothing, and so looks when it is back. */
export function whenOthersMayHaveWritten(listener: () => void) {
  const look = () => {
    shelfChanges.value++;
    listener();
  };
  channel.addEventListener("message", look);
  addEventListener("pageshow", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
