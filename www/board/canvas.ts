// Paints a scene: the image of the cells, scaled without smoothing, and the lines over it.
import type { Edges, Scene } from "./protocol.ts";

const LIGHT = {
  board: "#ffffff",
  outside: "#e7ecef",
  line: "#e9eef1",
  edge: "#8d9aa5",
  accent: "#087f63",
  wash: "#087f6322",
  dying: "#ff8a7a",
  near: "#d98a00",
};
const DARK = {
  board: "#11181f",
  outside: "#090d11",
  line: "#1c262f",
  edge: "#5d6d7a",
  accent: "#3ddbb0",
  wash: "#3ddbb026",
  dying: "#c62f22",
  near: "#ffb733",
};

/** In CSS pixels. */
const SMALLEST_CELL_WITH_LINES = 6;

type Resized = (width: number, height: number, ratio: number, dark: boolean) => void;

export class BoardCanvas {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #cells = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #observer = new ResizeObserver(() => this.measure());
  readonly #resized: Resized;
  #size = { width: 1, height: 1 };

  constructor(canvas: HTMLCanvasElement, resized: Resized) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#resized = resized;
    this.#dark.onchange = () => this.measure();
    // Device pixels also change when the window moves to another screen. Safari cannot watch those.
    const watchesDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.#observer.observe(canvas, { box: watchesDevicePixels ? "device-pixel-content-box" : "content-box" });
    this.measure();
  }

  measure() {
    const box = this.#canvas.getBoundingClientRect();
    const span = (start: number, end: number) =>
      Math.round(end * devicePixelRatio) - Math.round(start * devicePixelRatio);
    if (box.width === 0 || box.height === 0) return;
    this.#size = { width: span(box.left, box.right), height: span(box.top, box.bottom) };
    this.#resized(this.#size.width, this.#size.height, devicePixelRatio, this.#dark.matches);
  }

  close() {
    this.#observer.disconnect();
    this.#dark.onchange = null;
  }

  /** Takes the pixels, after which their buffer is free. */
  load({ width, height }: Scene, buffer: ArrayBuffer) {
    resize(this.#cells.canvas, width, height);
    this.#cells.putImageData(new ImageData(new Uint8ClampedArray(buffer, 0, width * height * 4), width), 0, 0);
  }

  paint(scene: Scene) {
    const { width, height } = this.#size;
    const [context, colours] = [this.#context, this.#dark.matches ? DARK : LIGHT];
    const [left = 0, top = 0, right = width, bottom = height] = scene.grid ?? [];
    const thin = Math.max(1, Math.round(devicePixelRatio));
    resize(this.#canvas, width, height);
    context.fillStyle = colours.outside;
    context.fillRect(0, 0, width, height);
    context.fillStyle = colours.board;
    context.fillRect(left, top, right - left, bottom - top);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#cells.canvas, scene.x, scene.y, scene.width * scene.pixel, scene.height * scene.pixel);
    if (scene.level === 0 && scene.pixel >= SMALLEST_CELL_WITH_LINES * devicePixelRatio) {
      context.fillStyle = colours.line;
      for (let x = scene.x; x < Math.min(right, width); x += scene.pixel)
        if (x > left) context.fillRect(x, top, thin, bottom - top);
      for (let y = scene.y; y < Math.min(bottom, height); y += scene.pixel)
        if (y > top) context.fillRect(left, y, right - left, thin);
    }
    this.#outline(scene.grid, colours.edge, thin);
    this.#explain(scene, colours, thin);
    this.#outline(scene.selection, colours.accent, thin * 2, colours.wash);
    context.setLineDash([thin * 5, thin * 4]);
    this.#outline(scene.ghost, colours.accent, thin * 2);
    context.setLineDash([]);
    this.#outline(scene.cursor, colours.near, thin * 3);
  }

  #outline(edges: Edges | number[] | undefined, colour: string, thickness: number, fill?: string) {
    if (!edges) return;
    const [left = 0, top = 0, right = 0, bottom = 0] = edges;
    const context = this.#context;
    context.beginPath();
    context.rect(left - thickness / 2, top - thickness / 2, right - left + thickness, bottom - top + thickness);
    context.fillStyle = fill ?? "transparent";
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.fill();
    context.stroke();
  }

  /** A ring for a birth and a cross for a death, so that colour alone never tells them apart. */
  #explain(scene: Scene, colours: typeof LIGHT, thin: number) {
    const [context, size] = [this.#context, scene.pixel];
    const mark = (corners: Float64Array, colour: string, thickness: number, trace: (x: number, y: number) => void) => {
      context.beginPath();
      for (let at = 0; at < corners.length; at += 2)
        trace((corners[at] ?? 0) + (size + thin) / 2, (corners[at + 1] ?? 0) + (size + thin) / 2);
      context.strokeStyle = colour;
      context.lineWidth = thickness;
      context.stroke();
    };
    const [reach, bold] = [size * 0.24, Math.max(thin * 1.5, size / 9)];
    mark(scene.births, colours.accent, bold, (x, y) =>
      context.roundRect(x - reach, y - reach, reach * 2, reach * 2, reach),
    );
    mark(scene.deaths, colours.dying, bold, (x, y) => {
      for (const slope of [reach, -reach]) {
        context.moveTo(x - reach, y - slope);
        context.lineTo(x + reach, y + slope);
      }
    });
    const box = (x: number, y: number) => context.rect(x - size * 0.44, y - size * 0.44, size * 0.88, size * 0.88);
    mark(scene.deadNeighbours, colours.near, thin, box);
    mark(scene.liveNeighbours, colours.near, bold, box);
    this.#outline(scene.explained, colours.accent, thin * 2);
  }
}

/** Setting a canvas's size clears it and takes new memory, even if the size is the same. */
function resize(canvas: HTMLCanvasElement, width: number, height: number) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
