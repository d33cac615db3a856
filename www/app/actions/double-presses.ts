// Makes a double click or tap do one thing.
//
// Its first half may close a dialog, move a strip or put a pattern down, and the second would then act on whatever
// has come to lie under the pointer. So a second press, soon and near, counts only on the control that got the first.
// On a button it counts only if that is made to be pressed again and again.

/** How near a second press is to the first release. A finger is less exact than a mouse. */
const DOUBLE = { milliseconds: 450, mousePixels: 6, touchPixels: 30 };

const CONTROLS = "button, summary, a, label, input, select, textarea, canvas, dialog";
const PARTS_OF_A_PRESS = ["pointerup", "mousedown", "mouseup", "click", "dblclick"];

/** A control can be given another job by the first half, and says so in `data-job`. */
function controlAt({ target }: Event) {
  const element = target instanceof Element ? (target.closest<HTMLElement>(CONTROLS) ?? undefined) : undefined;
  return { element, job: element?.dataset.job };
}

export function joinDoublePresses() {
  let first: { control: ReturnType<typeof controlAt>; down: PointerEvent; up?: PointerEvent } | undefined;
  let ignoring: "nothing" | "all" | "a double click" = "nothing";

  const isNear = (a: PointerEvent, b: PointerEvent) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <=
    (b.pointerType === "mouse" ? DOUBLE.mousePixels : DOUBLE.touchPixels);

  const ignore = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const onPress = (event: PointerEvent) => {
    const [control, { up, down, control: before } = {}] = [controlAt(event), first];
    const isSecond =
      up && down && event.timeStamp - up.timeStamp < DOUBLE.milliseconds && isNear(down, up) && isNear(up, event);
    if (isSecond && (control.element !== before?.element || control.job !== before?.job)) ignoring = "all";
    else if (isSecond && control.element?.matches(":is(button, summary):not([data-repeats])"))
      // With a mouse the system says what a double click is. Safari counts no taps.
      ignoring = event.pointerType === "mouse" ? "a double click" : "all";
    else ignoring = "nothing";
    // A third press is judged by the first too.
    first = { control: ignoring === "all" && before ? before : control, down: event };
    if (ignoring === "all") ignore(event);
  };

  const onRest = (event: Event) => {
    if (event.type === "pointerup" && first) first.up = event as PointerEvent;
    const { detail: count } = event as MouseEvent;
    // A click with a count of 0 comes from a key or a script.
    if (event.type === "click" && count === 0) return;
    if (ignoring === "all" || (ignoring === "a double click" && event.type === "click" && count === 2)) ignore(event);
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("keydown", () => (first = undefined), true);
  for (const type of PARTS_OF_A_PRESS) addEventListener(type, onRest, true);
}
