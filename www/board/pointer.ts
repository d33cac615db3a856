// Mouse, pen and touch on the board. One pointer draws or selects; two pan and pinch.
import type { Driver } from "./driver.ts";

/** A finger that has gone this far, in CSS pixels, is drawing, and not the first half of a pinch. */
const SHORTEST_STROKE = 30;
/** Two taps this close are a double click. Browsers send none for a finger on a canvas. */
const DOUBLE_TAP = { pixels: 12, milliseconds: 450 };

interface Point {
  x: number;
  y: number;
}

export interface PointerOptions {
  /** In a page that scrolls, the wheel zooms only with Ctrl, and a finger that scrolls has not drawn. */
  scrollsWithPage?: boolean;
  signal?: AbortSignal;
}

export function listenToPointers(
  canvas: HTMLCanvasElement,
  driver: Driver,
  { scrollsWithPage, signal }: PointerOptions = {},
) {
  const pressed = new Map<number, Point>();
  let isPanning = false;
  let travelled = 0;
  let lastTap: (Point & { time: number }) | undefined;

  const isStrokeUnderWay = () => pressed.size === 1 && !isPanning && travelled > SHORTEST_STROKE * devicePixelRatio;
  const needsHover = () => {
    const { area, isExplaining, tool } = driver.status ?? {};
    return area !== undefined || isExplaining || tool === "select";
  };

  const noteTap = ({ x, y }: Point, time: number) => {
    const [earlier, near] = [lastTap, DOUBLE_TAP.pixels * devicePixelRatio];
    const isSecond =
      earlier && time - earlier.time < DOUBLE_TAP.milliseconds && Math.hypot(x - earlier.x, y - earlier.y) < near;
    lastTap = travelled < near && !isSecond && driver.status?.tool === "select" ? { x, y, time } : undefined;
    if (isSecond && travelled < near) driver.do({ type: "selectObject", at: [x, y] });
  };

  const locate = (event: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    return { x: (event.clientX - box.left) * devicePixelRatio, y: (event.clientY - box.top) * devicePixelRatio };
  };

  /** The middle of the first two pointers, and their distance. */
  const grip = () => {
    const [a = { x: 0, y: 0 }, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    if (isStrokeUnderWay()) return;
    const point = locate(event);
    const usesPanTool = driver.status?.tool === "pan" && !driver.status.ghost;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    if (pressed.size === 2 && !isPanning) driver.do({ type: "abandon" });
    [isPanning, travelled] = [pressed.size > 1 || event.button !== 0 || event.altKey || usesPanTool, 0];
    if (!isPanning) driver.do({ type: "press", ...point, hovers: event.pointerType === "mouse" });
  });

  on("pointermove", (event) => {
    const [point, last, before] = [locate(event), pressed.get(event.pointerId), grip()];
    if (!last) {
      if (pressed.size === 0 && event.pointerType !== "touch" && needsHover()) driver.do({ type: "hover", ...point });
      return;
    }
    pressed.set(event.pointerId, point);
    if (isPanning) {
      const { x, y, spread } = grip();
      driver.do({ type: "pan", dx: before.x - x, dy: before.y - y });
      if (spread > 0 && before.spread > 0)
        driver.do({ type: "zoom", doublings: Math.log2(spread / before.spread), about: [x, y] });
    } else {
      travelled += Math.hypot(point.x - last.x, point.y - last.y);
      for (const passed of [...(event.getCoalescedEvents?.() ?? []).map(locate), point])
        driver.do({ type: "drag", ...passed });
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    on(type, (event) => {
      const isMeant = type === "pointerup" || (isStrokeUnderWay() && !scrollsWithPage);
      if (!pressed.delete(event.pointerId) || isPanning) return;
      driver.do({ type: isMeant ? "release" : "abandon" });
      if (type === "pointerup") noteTap(locate(event), event.timeStamp);
    });
  }
  on("pointerleave", (event) => event.pointerType === "mouse" && needsHover() && driver.do({ type: "leave" }));
  on("contextmenu", (event) => event.preventDefault());

  on("wheel", (event) => {
    if (scrollsWithPage && !event.ctrlKey) return;
    event.preventDefault();
    const { x, y } = locate(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a trackpad comes as small steps with Ctrl.
    const doublings = Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 70 : 250)));
    driver.do({ type: "zoom", doublings, about: [x, y] });
  });
}
