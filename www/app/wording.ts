// Numbers and grids in words.
import type { Grid, GridShape } from "../board/protocol.ts";

const digits = new Intl.NumberFormat("en");

export const count = (number: number | bigint) => digits.format(number);

export const counted = (number: number | bigint, thing: string) =>
  `${count(number)} ${thing}${Number(number) === 1 ? "" : "s"}`;

export const SHAPES: Record<GridShape | "plane", { name: string; about: string }> = {
  plane: { name: "infinite plane", about: "No edges: patterns grow and travel for ever." },
  torus: {
    name: "wrap-around grid",
    about:
      "What leaves at one edge comes in at the opposite one. This shape is called a torus. A shift slides one edge along the other.",
  },
  deadBorder: { name: "grid with a dead border", about: "All cells beyond the edges stay dead." },
  klein: { name: "Klein bottle", about: "A wrap-around grid with one pair of edges joined mirrored." },
  crossSurface: { name: "cross-surface", about: "Both pairs of edges join mirrored." },
  sphere: { name: "sphere", about: "A square whose top joins its left, and whose right joins its bottom." },
};

export const describeGrid = (grid?: Grid) =>
  grid ? `${grid.width || "∞"}×${grid.height || "∞"} ${SHAPES[grid.shape].name}` : SHAPES.plane.name;

/** Whether a text has all the words of a search, whatever their case, apostrophes and spelling of colour. */
export function matches(text: string, search: string) {
  const plain = (words: string) => words.toLowerCase().replaceAll("’", "'").replaceAll("colour", "color");
  const haystack = `${plain(text).replace(/[,.:]/g, " ")} `;
  const words =
    plain(search)
      .replace(/[,.:]/g, " ")
      .match(/period \d+|\S+/g) ?? [];
  return words.every((word) => haystack.includes(word.startsWith("period ") ? `${word} ` : word));
}
