// Paints a scene: the image of the cells, scaled without smoothing, and the marks over it.
import { Hexagons, slide } from "./hexagons.ts";
import { drawLabel } from "./lettering.ts";
import type { Explanation, Scene, Screen } from "./protocol.ts";
import { css, offscreen, resize } from "./surfaces.ts";

/** In CSS pixels. Smaller cells are drawn edge to edge. */
const SMALLEST_SHAPED_CELL = 6;
const ATTENTION = "#e59400";

type Edges = [number, number, number, number];

export class BoardCanvas {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #cells = offscreen();
  readonly #hexagons = new Hexagons();
  readonly #observer = new ResizeObserver(() => this.measure());
  readonly #resized: (screen: Screen) => void;
  #size = { width: 1, height: 1 };
  #gaps?: { size: number; colour: number; pattern: CanvasPattern };

  constructor(canvas: HTMLCanvasElement, resized: (screen: Screen) => void) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#resized = resized;
    // Device pixels also change when the window moves to another screen. Safari cannot watch those.
    const watchesDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.#observer.observe(canvas, { box: watchesDevicePixels ? "device-pixel-content-box" : "content-box" });
  }

  measure() {
    const box = this.#canvas.getBoundingClientRect();
    const span = (start: number, end: number) =>
      Math.round(end * devicePixelRatio) - Math.round(start * devicePixelRatio);
    if (box.width === 0 || box.height === 0) return;
    this.#size = { width: span(box.left, box.right), height: span(box.top, box.bottom) };
    this.#resized({ ...this.#size, ratio: devicePixelRatio });
  }

  close() {
    this.#observer.disconnect();
  }

  /** Takes the pixels, after which their buffer is free. */
  load(scene: Scene, buffer: ArrayBuffer) {
    const [width, height] = [scene.width * scene.detail, scene.height * scene.detail];
    resize(this.#cells.canvas, width, height);
    this.#cells.putImageData(new ImageData(new Uint8ClampedArray(buffer, 0, width * height * 4), width), 0, 0);
  }

  paint(scene: Scene) {
    const { width, height } = this.#size;
    const [context, { board, dead, outside, accent }] = [this.#context, scene.backdrop];
    const [left, top, right, bottom] = scene.grid ?? [-height, 0, width + height, height];
    const isShaped = scene.level === 0 && scene.pixel >= SMALLEST_SHAPED_CELL * devicePixelRatio;
    const isHexagonal = scene.skewedFrom !== undefined;
    const isRounded = isShaped && !isHexagonal && scene.detail === 1;
    const thin = Math.max(1, Math.round(devicePixelRatio));
    // What spans several rows leans with them.
    const lean = new DOMMatrix([1, 0, isHexagonal ? -0.5 : 0, 1, slide(scene, -scene.pixel / 2), 0]);
    resize(this.#canvas, width, height);
    context.resetTransform();
    if (scene.grid) {
      context.fillStyle = css(outside);
      context.fillRect(0, 0, width, height);
    }
    context.setTransform(lean);
    context.fillStyle = css(isRounded ? dead : board);
    context.fillRect(left, top, right - left, bottom - top);
    if (isShaped && isHexagonal) {
      context.resetTransform();
      this.#hexagons.paint(context, this.#cells.canvas, scene);
      context.setTransform(lean);
    } else {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#cells.canvas, scene.x, scene.y, scene.width * scene.pixel, scene.height * scene.pixel);
    }
    if (isRounded) {
      context.fillStyle = this.#gapsFor(scene, thin);
      context.fillRect(left, top, right - left, bottom - top);
    }
    this.#outline(scene.grid, css(accent, "55"), thin);
    this.#mark(scene, scene.outlined, ATTENTION, thin * 2, (x, y) => this.#box(x, y, scene.pixel));
    if (scene.explanation) this.#explain(scene, scene.explanation, thin);
    this.#outline(scene.selection, css(accent), thin * 2, css(accent, "22"));
    context.setLineDash([thin * 5, thin * 4]);
    this.#outline(scene.ghost, css(accent), thin * 2);
    context.setLineDash([]);
    this.#outline(scene.cursor, ATTENTION, thin * 3);
    if (scene.mirrorY !== undefined) this.#mirror(left, scene.mirrorY, right, scene.mirrorY, css(accent), thin);
    context.resetTransform();
    if (scene.mirrorX !== undefined) this.#mirror(scene.mirrorX, top, scene.mirrorX, bottom, css(accent), thin);
    for (const label of scene.labels) drawLabel(context, label, css(accent), css(board));
  }

  /** A pattern with a rounded hole for each cell, so that all are shaped by one fill. */
  #gapsFor({ pixel: size, x, y, backdrop: { board: colour } }: Scene, thin: number) {
    if (this.#gaps?.size !== size || this.#gaps.colour !== colour) {
      const [tile, gap] = [offscreen(), Math.max(thin, Math.round(size / 14))];
      resize(tile.canvas, size, size);
      tile.rect(0, 0, size, size);
      tile.roundRect(Math.floor(gap / 2), Math.floor(gap / 2), size - gap, size - gap, size / 5);
      tile.fillStyle = css(colour);
      tile.fill("evenodd");
      this.#gaps = { size, colour, pattern: this.#context.createPattern(tile.canvas, "repeat") as CanvasPattern };
    }
    this.#gaps.pattern.setTransform({ e: x, f: y });
    return this.#gaps.pattern;
  }

  #stroke(colour: string, thickness: number) {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: thickness });
    this.#context.stroke();
  }

  #mirror(x: number, y: number, endX: number, endY: number, colour: string, thickness: number) {
    this.#context.beginPath();
    this.#context.moveTo(x, y);
    this.#context.lineTo(endX, endY);
    this.#context.setLineDash([thickness * 5, thickness * 4]);
    this.#stroke(colour, thickness);
    this.#context.setLineDash([]);
  }

  #outline(edges: Edges | undefined, colour: string, thickness: number, fill?: string) {
    if (!edges) return;
    const [[left, top, right, bottom], context] = [edges, this.#context];
    context.beginPath();
    context.rect(left - thickness / 2, top - thickness / 2, right - left + thickness, bottom - top + thickness);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    this.#stroke(colour, thickness);
  }

  #box(x: number, y: number, size: number) {
    this.#context.roundRect(x - size * 0.44, y - size * 0.44, size * 0.88, size * 0.88, size / 6);
  }

  /** `trace` is given each cell's middle. */
  #mark(
    scene: Scene,
    corners: [number, number][],
    colour: string,
    thickness: number,
    trace: (x: number, y: number) => void,
  ) {
    this.#context.save();
    this.#context.resetTransform();
    this.#context.beginPath();
    for (const [x, y] of corners) trace(x + slide(scene, y) + scene.pixel / 2, y + scene.pixel / 2);
    this.#stroke(colour, thickness);
    this.#context.restore();
  }

  /** A ring for a birth and a cross for a death, so that colour alone never tells them apart. */
  #explain(scene: Scene, marks: Explanation, thin: number) {
    const [context, size, { board, accent }] = [this.#context, scene.pixel, scene.backdrop];
    const [reach, bold] = [size * 0.23, Math.max(thin * 1.5, size / 8)];
    this.#mark(scene, marks.births, css(accent), bold, (x, y) =>
      context.roundRect(x - reach, y - reach, reach * 2, reach * 2, reach),
    );
    // Every live colour stands out from the board, so the board's colour stands out on every live cell.
    this.#mark(scene, marks.deaths, css(board), bold, (x, y) => {
      for (const slope of [reach, -reach]) {
        context.moveTo(x - reach, y - slope);
        context.lineTo(x + reach, y + slope);
      }
    });
    this.#mark(scene, marks.deadNeighbours, ATTENTION, thin, (x, y) => this.#box(x, y, size));
    this.#mark(scene, marks.liveNeighbours, ATTENTION, bold, (x, y) => this.#box(x, y, size));
    this.#outline(marks.cell, css(accent), thin * 2);
  }
}
