// Errors and notices from the page's own actions. Those about a change of the board come in its status.
import { signal } from "@preact/signals";
import { now } from "./board.ts";
import { type Dialog, dialog } from "./layout.ts";

export interface PageNotice {
  text: string;
  action?: { label: string; run(): unknown };
  /** It is shown only while this board is. */
  board: number;
  /** The dialog that was open. It is not shown in any other. */
  dialog?: Dialog;
}

export const error = signal<string>();
export const notice = signal<PageNotice>();

export function showError(cause: unknown) {
  // A cancelled task is no news to the person who cancelled it.
  if (cause instanceof DOMException && cause.name === "AbortError") return;
  notice.value = undefined;
  error.value = cause instanceof Error ? cause.message : `${cause}`;
}

export function showNotice(text: string, action?: PageNotice["action"]) {
  notice.value = { text, action, board: now().storage.provenance.board, dialog: dialog.value };
}

/** Runs an action without an old error on show, and shows its own. */
export async function attempt(action: () => unknown) {
  error.value = undefined;
  try {
    await action();
  } catch (cause) {
    showError(cause);
  }
}
