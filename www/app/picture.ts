// Pictures from the simulation, on a canvas.
import type { Picture } from "../board/protocol.ts";

export function drawPicture(canvas: HTMLCanvasElement, { width, rgba }: Picture) {
  const image = new ImageData(new Uint8ClampedArray(rgba), width);
  Object.assign(canvas, { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
