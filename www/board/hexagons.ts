// Paints an image of cells as hexagons.
//
// Each row slides half a cell left of the one above, and is stretched to reach its hexagons' tips. Every other
// row then lines up and has room, so the even rows are cut to shape by one fill, and the odd rows by another.
import type { Scene } from "./protocol.ts";
import { css, offscreen, resize } from "./surfaces.ts";

/** How far a row slides to the right, given its top. */
export const slide = ({ skewedFrom }: Scene, top: number) => (skewedFrom === undefined ? 0 : (skewedFrom - top) / 2);

export class Hexagons {
  readonly #layer = offscreen();
  #shapes?: { size: number; pattern: CanvasPattern };

  paint(context: CanvasRenderingContext2D, cells: HTMLCanvasElement, scene: Scene) {
    const [layer, { width, height }, { pixel, detail }] = [this.#layer, context.canvas, scene];
    const [length, tall, shapes] = [scene.width * pixel, Math.ceil((pixel * 4) / 3), this.#shapesOf(pixel)];
    const corner = (row: number) => {
      const top = scene.y + row * pixel;
      return [Math.floor(scene.x + slide(scene, top)), top - Math.round(pixel / 6)] as const;
    };
    resize(layer.canvas, width, height);
    for (const first of [0, 1]) {
      layer.clearRect(0, 0, width, height);
      Object.assign(layer, {
        globalCompositeOperation: "source-over",
        imageSmoothingEnabled: false,
        fillStyle: css(scene.backdrop.dead),
      });
      for (let row = first; row < scene.height; row += 2) {
        layer.fillRect(...corner(row), length, tall);
        layer.drawImage(cells, 0, row * detail, cells.width, detail, ...corner(row), length, tall);
      }
      const [e, f] = corner(first);
      shapes.setTransform({ e, f });
      Object.assign(layer, { globalCompositeOperation: "destination-in", fillStyle: shapes });
      layer.fillRect(0, 0, width, height);
      context.drawImage(layer.canvas, 0, 0);
    }
  }

  #shapesOf(size: number) {
    if (this.#shapes?.size !== size) {
      const [tile, reach] = [offscreen(), size / 2 - Math.max(0.5, size / 28)];
      resize(tile.canvas, size, size * 2);
      for (const [x, y] of [
        [0, -4],
        [1, -2],
        [1, 2],
        [0, 4],
        [-1, 2],
        [-1, -2],
      ] as const)
        tile.lineTo(size / 2 + x * reach, (size * 2 + y * reach) / 3);
      tile.fill();
      this.#shapes = { size, pattern: this.#layer.createPattern(tile.canvas, "repeat") as CanvasPattern };
    }
    return this.#shapes.pattern;
  }
}
