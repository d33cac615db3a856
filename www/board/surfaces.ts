// Small helpers for canvases.

export const css = (colour: number, alpha = "") => `#${colour.toString(16).padStart(6, "0")}${alpha}`;

export const offscreen = () => document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

/** Setting a canvas's size clears it and takes new memory, even if the size is the same. */
export function resize(canvas: HTMLCanvasElement, width: number, height: number) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
