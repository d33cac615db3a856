// Which panel or dialog is open, and where the spare controls sit.
import { all, byId, onClick, setShown, setState, setText } from "./dom.ts";

import { clearError, clearNotice } from "./messages.ts";

export type Panel = "rules" | "grids" | "timeline" | "objects" | "tour";

export let panel: Panel | undefined;

/** Panels and dialogs get the events "open" and "close". */
export function showPanel(next: Panel | undefined) {
  if (next === panel) return;
  const previous = panel;
  panel = next;
  if (previous) byId(previous).dispatchEvent(new Event("close"));
  for (const section of all("#dock > section")) setShown(section, section.id === next);
  for (const opener of all("[data-panel]")) setState(opener, "expanded", opener.dataset.panel === next);
  setShown(byId("dock"), next !== undefined);
  if (!next) return;
  byId("dock").scrollTop = 0;
  byId("dock").focus();
  byId(next).dispatchEvent(new Event("open"));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("top").prepend(byId("messages"));
}

export function showDialog(id: string) {
  clearError();
  clearNotice();
  closeDialogs();
  const dialog = byId<HTMLDialogElement>(id);
  // All else is inert behind a dialog, so messages must come inside.
  dialog.querySelector("h2")?.after(byId("messages"));
  dialog.showModal();
  // Focus in a field would bring up a phone's keyboard over the dialog.
  if (matchMedia("(pointer: coarse)").matches) dialog.querySelector<HTMLElement>(".close")?.focus();
  dialog.dispatchEvent(new Event("open"));
}

export function confirm(question: string, answer: string) {
  setText("confirm-text", question);
  setText("confirm-yes", answer);
  showDialog("confirm");
  return new Promise<boolean>((resolve) => {
    byId("confirm-no").onclick = closeDialogs;
    byId("confirm").onclose = () => resolve(false);
    byId("confirm-yes").onclick = () => {
      resolve(true);
      closeDialogs();
    };
  });
}

function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const close = byId("close-panel").cloneNode(true) as HTMLElement;
    close.removeAttribute("id");
    close.ariaLabel = "Close";
    close.onclick = closeDialogs;
    dialog.append(close);
    dialog.addEventListener("close", () => document.querySelector("dialog[open]") ?? closeDialogs());
    dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
      const box = dialog.getBoundingClientRect();
      if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) closeDialogs();
    });
  }
  for (const opener of all("[data-dialog]")) opener.onclick = () => showDialog(opener.dataset.dialog ?? "");
}

/** On a narrow window the controls that are marked as spare move into More. */
function setUpSpareControls() {
  const spares = all("[data-spare]").map((control) => {
    const home = new Comment();
    control.before(home);
    return { control, home, narrow: matchMedia(`(width < ${control.closest("header") ? 800 : 1060}px)`) };
  });
  const arrange = () => {
    for (const { control, home, narrow } of spares)
      narrow.matches ? byId("spare").append(control) : home.after(control);
  };
  for (const { narrow } of spares) narrow.onchange = arrange;
  arrange();
  byId("spare").addEventListener(
    "click",
    (event) => event.target instanceof Element && event.target.closest("button") && closeDialogs(),
    true,
  );
}

export function setUpLayout() {
  setUpDialogs();
  setUpSpareControls();
  byId("dock").tabIndex = -1;
  onClick("close-panel", () => showPanel(undefined));
  for (const opener of all("[data-panel]")) {
    opener.onclick = () => showPanel(panel === opener.dataset.panel ? undefined : (opener.dataset.panel as Panel));
  }
}
