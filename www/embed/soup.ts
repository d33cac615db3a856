// A random start on a torus that covers the element's box, however that grows.
import type { Driver } from "../board/driver.ts";

const USUAL = { density: 0.3, cell: 12 };
/** In cells. */
const LONGEST_SIDE = 4096;

/** The density, and a cell's size in CSS pixels. */
export function readSoup(element: Element) {
  const [soup, size] = [element.getAttribute("soup"), element.getAttribute("cell-size")];
  if (soup === null) return undefined;
  const [density, cell] = [Number(soup || USUAL.density), Number(size ?? USUAL.cell)];
  if (!(density >= 0 && density <= 1)) throw new Error(`The soup “${soup}” should be a density from 0 to 1.`);
  if (!(cell >= 1 && cell <= 64)) throw new Error(`The cell-size “${size}” should be 1 to 64 pixels.`);
  return { density, cell };
}

export async function fillWithSoup(
  canvas: HTMLCanvasElement,
  driver: Driver,
  { density, cell }: typeof USUAL,
  signal: AbortSignal,
) {
  const cover = async () => {
    const { grid, rule, generation } = driver.status ?? {};
    // Cells are drawn at a whole number of device pixels.
    const drawn = Math.max(1, Math.round(cell * devicePixelRatio)) / devicePixelRatio;
    const side = (pixels: number, least = 0) =>
      Math.max(least, Math.min(LONGEST_SIDE, 2 * Math.ceil(pixels / drawn / 2) + 2));
    const slant = rule?.isHexagonal ? canvas.clientHeight / 2 : 0;
    const [width, height] = [side(canvas.clientWidth + slant, grid?.width), side(canvas.clientHeight, grid?.height)];
    if (width === grid?.width && height === grid.height) return;
    await driver.run({
      type: "setGrid",
      grid: { shape: "torus", width, height, shift: 0, sideways: false },
      cut: true,
    });
    // A box that was hidden, or has grown by much, would otherwise be mostly empty.
    if (!grid || !generation || width * height > 1.5 * grid.width * grid.height)
      await driver.run({ type: "randomize", density });
    // Reset would bring the smaller grid back.
    else await driver.run({ type: "startHere" });
    await driver.run({
      type: "zoom",
      doublings: Math.log2(drawn / (driver.status?.cellSize ?? drawn)),
      about: undefined,
    });
    await driver.run({ type: "forgetHistory" });
  };
  let covering = cover();
  const observer = new ResizeObserver(() => (covering = covering.then(cover).catch(driver.onError)));
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  await covering;
}
