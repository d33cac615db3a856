// Keyboard shortcuts. A key that the focused control uses is left to that control.
import { canvas, driver, focusBoard, now } from "../state/board.ts";
import { isTyping, panel } from "../state/layout.ts";
import { type Action, actions, GROUPS, perform } from "./commands.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** As the commands spell it. */
function keyOf({ key = "", ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) {
  // Many keyboards need Alt Gr or Option for brackets.
  if (altKey) return key === "[" || key === "]" ? key : "";
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

function belongsToControl(key: string, target: Element) {
  if (key in ARROWS) return target.matches("input, #dock *");
  return (
    (key === "Enter" || key === "Space") &&
    target.matches("button, a, summary, input[type=checkbox], input[type=radio]")
  );
}

function actionFor(key: string): Action | undefined {
  if (key === "Enter") return now().ghost ? actions.place : actions.play;
  // The browser's paste event needs no permission, and selected text is the browser's to copy.
  if (key === "Ctrl+V" || (key === "Ctrl+C" && getSelection()?.isCollapsed === false)) return undefined;
  return GROUPS.flatMap(([, group]) => group).find(({ keys }) => keys?.includes(key));
}

function onKey(event: KeyboardEvent) {
  const [key, target] = [keyOf(event), event.target instanceof Element ? event.target : canvas];
  if (event.defaultPrevented || event.isComposing) return;
  if (key === "Ctrl+K") {
    event.preventDefault();
    return perform(actions.commands);
  }
  if (document.querySelector("dialog[open]")) return;
  if (key === "Escape" && target.closest("#dock") && panel.value) {
    panel.value = undefined;
    return focusBoard();
  }
  if ((isTyping(target) && key !== "Escape") || belongsToControl(key, target)) return;
  const [action, arrow] = [actionFor(key), ARROWS[key]];
  if (!action && !arrow) return;
  event.preventDefault();
  // Whoever uses the board's keys is at the board, and the next Enter must not press an old button.
  focusBoard();
  if (arrow) driver.do({ type: "arrow", dx: arrow[0], dy: arrow[1], stretch: event.shiftKey });
  else if (action) perform(action);
}

export const listenToKeys = () => addEventListener("keydown", onKey);
