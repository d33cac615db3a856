// Mouse, pen and touch on the board. One pointer draws or selects; two pan and pinch.
import type { Driver } from "./driver.ts";

interface Point {
  x: number;
  y: number;
}

export interface PointerOptions {
  /** Whether a plain drag moves the view. */
  pans?(): boolean;
  viewMoved?(): void;
  /** In a page that scrolls, the wheel zooms only with Ctrl. */
  wheelNeedsCtrl?: boolean;
}

export function listenToPointers(
  canvas: HTMLCanvasElement,
  driver: Driver,
  options: PointerOptions,
  signal?: AbortSignal,
) {
  const pressed = new Map<number, Point>();
  let isPanning = false;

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
    const point = locate(event);
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    if (pressed.size === 2 && !isPanning) driver.command("abandon");
    isPanning = pressed.size > 1 || event.button !== 0 || event.altKey || (options.pans?.() ?? false);
    if (!isPanning) driver.do("press", point.x, point.y, event.pointerType === "mouse");
  });

  on("pointermove", (event) => {
    const point = locate(event);
    if (!pressed.has(event.pointerId)) {
      if (driver.status?.ghost || driver.status?.explaining) driver.do("hover", point.x, point.y);
    } else if (isPanning) {
      const before = grip();
      pressed.set(event.pointerId, point);
      const { x, y, spread } = grip();
      driver.do("pan", before.x - x, before.y - y);
      if (spread > 0 && before.spread > 0) driver.do("zoom", Math.log2(spread / before.spread), x, y);
      options.viewMoved?.();
    } else {
      pressed.set(event.pointerId, point);
      for (const { x, y } of [...(event.getCoalescedEvents?.() ?? []).map(locate), point]) driver.do("drag", x, y);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    on(type, (event) => {
      if (pressed.delete(event.pointerId) && !isPanning) driver.command(type === "pointerup" ? "release" : "abandon");
    });
  }
  on("pointerleave", (event) => event.pointerType === "mouse" && driver.status?.explaining && driver.command("leave"));
  on("contextmenu", (event) => event.preventDefault());

  on("wheel", (event) => {
    if (options.wheelNeedsCtrl && !event.ctrlKey) return;
    event.preventDefault();
    const { x, y } = locate(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a trackpad comes as small steps with Ctrl.
    driver.do("zoom", Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 70 : 250))), x, y);
    options.viewMoved?.();
  });
}
