// Writes words in cells: in the built-in font if that has the letters, and else in the browser's.
import { type DrawnText, isRefusal, type Status } from "../../board/protocol.ts";
import { offscreen, resize } from "../../board/surfaces.ts";
import { driver, now } from "../state/board.ts";

/** A pixel becomes a cell. The first size that fits the grid is used; below the last, letters cannot be read. */
const SIZES = [14, 12, 10, 9];

/** Lines break between words, and inside one that is too long. */
function wrapped(text: string, fits: (line: string) => boolean) {
  const lines = [""];
  for (const word of text.trim().split(/(?=\s)/)) {
    // A letter with its accents and vowel signs.
    const pieces = fits(word.trim()) ? [word] : (word.match(/\P{M}\p{M}*/gu) ?? []);
    for (const piece of pieces) {
      const line = lines.pop() ?? "";
      lines.push(...(!line || fits(line + piece) ? [line + piece] : [line, piece.trim()]));
    }
  }
  return lines;
}

function drawn(text: string, { roomForText, grid }: Status): DrawnText {
  const context = offscreen();
  const widthOf = (line: string) => Math.ceil(context.measureText(line).width);
  let [lines, font, spacing] = [[text], "", 0];
  for (const size of SIZES) {
    [font, spacing] = [`${size}px sans-serif`, size + 2];
    context.font = font;
    lines = wrapped(text, (line) => widthOf(line) < roomForText);
    if (lines.length * spacing <= (grid?.height || Infinity)) break;
  }
  // With a margin, for marks that reach beyond a line.
  const [width, height] = [Math.max(...lines.map(widthOf)) + spacing, (lines.length + 1) * spacing];
  resize(context.canvas, width, height);
  context.font = font;
  for (const [index, line] of lines.entries())
    context.fillText(line, (width - widthOf(line)) >> 1, (index + 1) * spacing);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, ink: new Uint8Array(data.filter((_, at) => at % 4 === 3)) };
}

export const write = (text: string) =>
  driver.run({ type: "write", text, drawn: undefined }).catch((cause) => {
    if (!isRefusal(cause) || cause.code !== "unsupported") throw cause;
    return driver.run({ type: "write", text, drawn: drawn(text, now()) });
  });
