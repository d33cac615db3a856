// Which panel, dialog and strip are open.
import { signal } from "@preact/signals";
import { focusBoard } from "./board.ts";

export type Panel =
  "rules" | "grids" | "timeline" | "objects" | "themes" | "bench" | "circuits" | "search" | "earlier" | "solve";
export type Dialog =
  | "gallery"
  | "more"
  | "export"
  | "about"
  | "help"
  | "commands"
  | "learn"
  | "keep"
  | "settings"
  | "rule"
  | "chooser"
  | "image";

export const panel = signal<Panel>();
export const dialog = signal<Dialog>();
/** The strip that was asked for. A selection or a ghost brings its own. */
export const strip = signal<"pens" | "text" | "density">();

/** Go to generation has been asked for, and takes the focus wherever it is shown. */
export const wantsGoTo = signal(false);

export type BenchField = "position" | "outcome" | "label";
/** A field of the bench that has been asked for. It takes the focus once it is there. */
export const wantedField = signal<BenchField>();

/** The soup search goes on while its panel is closed, and the header says so. */
export const isSearching = signal(false);

/** So does the solver. This is its panel. */
export const solving = signal<"earlier" | "solve">();

/** A question over everything else. */
export const question = signal<{ text: string; yes: string; answer(yes: boolean): void }>();

export function confirm(text: string, yes: string) {
  question.value?.answer(false);
  return new Promise<boolean>((resolve) => {
    const answer = (isYes: boolean) => {
      question.value = undefined;
      resolve(isYes);
    };
    question.value = { text, yes, answer };
  });
}

export function togglePanel(name: Panel) {
  panel.value = panel.value === name ? undefined : name;
}

export function closeDialog() {
  dialog.value = undefined;
}

/** Closes any dialog, and gives the keys to the board. */
export function returnToBoard() {
  // At once, because nothing behind an open dialog can take the focus.
  for (const open of document.querySelectorAll("dialog")) open.close();
  closeDialog();
  focusBoard();
}

/** Whether keys and the clipboard belong to a text field or a dialog. */
export function isTyping(target: EventTarget | null) {
  const fields = "input:not([type=range], [type=checkbox], [type=radio]), select, textarea";
  return document.querySelector("dialog[open]") !== null || (target instanceof Element && target.matches(fields));
}
