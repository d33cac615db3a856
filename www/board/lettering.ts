// A label's text, as the board and its pictures both draw it.

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const LINE_HEIGHT = 1.2;
const LONGEST_SIDE = 4096;

const fontOf = (size: number) => `600 ${size}px system-ui`;

/** About its middle. A halo keeps it readable over live cells. */
export function drawLabel(
  context: Context,
  { x, y, size, text }: { x: number; y: number; size: number; text: string },
  ink: string,
  halo: string,
) {
  const lines = text.split("\n");
  context.save();
  Object.assign(context, { font: fontOf(size), textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { fillStyle: ink, strokeStyle: halo, lineWidth: size / 3, lineJoin: "round" });
  lines.forEach((line, index) => {
    const at = [x, y + (index - (lines.length - 1) / 2) * size * LINE_HEIGHT] as const;
    context.strokeText(line, ...at);
    context.fillText(line, ...at);
  });
  context.restore();
}

/** White letters in a black halo, for a picture to colour. */
export function letter(text: string, size: number) {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  const lines = text.split("\n");
  context.font = fontOf(size);
  const longest = lines.reduce((most, line) => Math.max(most, context.measureText(line).width), 0);
  canvas.width = Math.min(2 * LONGEST_SIDE, Math.ceil(longest + size));
  canvas.height = Math.min(LONGEST_SIDE, Math.ceil((lines.length * LINE_HEIGHT + 1) * size));
  drawLabel(context, { x: canvas.width / 2, y: canvas.height / 2, size, text }, "#fff", "#000");
  return context.getImageData(0, 0, canvas.width, canvas.height);
}
