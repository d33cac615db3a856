// Errors, notices, and words for screen readers.
import { byId, onClick, setShown, setText } from "./dom.ts";

let noticeTimer: number | undefined;

export function showError(error: unknown) {
  // A cancelled task is no news to the person who cancelled it.
  if (error instanceof DOMException && error.name === "AbortError") return;
  clearNotice();
  setShown(byId("alert-card"), true);
  byId("alert").textContent = error instanceof Error ? error.message : `${error}`;
}

export function clearNotice() {
  setShown(byId("notice-card"), false);
}

export function clearError() {
  setShown(byId("alert-card"), false);
  setText("alert", "");
}

/** Wraps an action, so that it starts without an old error and shows its own. */
export function guarded<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  return (...args: Args) => {
    clearError();
    return action(...args).catch(showError);
  };
}

/** The board has a voice of its own, so that it never cuts a notice short. */
export function announce(text: string, voice: "notice" | "board" = "notice") {
  setText(`spoken-${voice}`, text);
}

export function showNotice(text: string, action?: { label: string; run(): unknown }) {
  const [card, button] = [byId("notice-card"), byId("notice-action")];
  setText("notice", text);
  setShown(card, true);
  setShown(button, action !== undefined);
  button.textContent = action?.label ?? "";
  button.onclick = () => {
    setShown(card, false);
    action?.run();
  };
  announce(text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => setShown(card, false), action ? 30_000 : 3000 + text.length * 50);
}

onClick("dismiss", clearError);
