// The grid picker.
import type { Status } from "../board/protocol.ts";
import type { App } from "./app.ts";
import { byId, field, onSubmit, setShown, setText } from "./dom.ts";
import { panel } from "./layout.ts";
import { applyRule } from "./rules.ts";

/** By the letter of Golly's suffix. */
const KINDS: Record<string, { name: string; about: string }> = {
  "": { name: "infinite plane", about: "No edges: patterns grow and travel for ever." },
  T: {
    name: "torus",
    about: "What leaves at one edge comes in at the opposite one. A shift slides the top edge along the bottom.",
  },
  P: { name: "dead border", about: "All cells beyond the edges stay dead." },
  K: { name: "Klein bottle", about: "A torus whose top and bottom join mirrored." },
  C: { name: "cross-surface", about: "Both pairs of edges join mirrored." },
  S: { name: "sphere", about: "A square whose top joins its left, and whose right joins its bottom." },
};

export function describeGrid({ grid }: Status) {
  return `${grid ? `${grid.width}×${grid.height} ` : ""}${KINDS[grid?.suffix[0] ?? ""]?.name}`;
}

export function setUpGrids(app: App) {
  const { driver } = app;
  const [kind, width, height, shift] = [
    field("grid-kind"),
    field("grid-width"),
    field("grid-height"),
    field("grid-shift"),
  ];

  const showFields = () => {
    setText("grid-about", KINDS[kind.value]?.about ?? "");
    for (const [input, kinds] of [
      [width, "TPKCS"],
      [height, "TPKC"],
      [shift, "T"],
    ] as const) {
      input.disabled = kind.value === "" || !kinds.includes(kind.value);
      setShown(input.parentElement as HTMLElement, !input.disabled);
    }
  };

  let shownSuffix: string | undefined;
  const show = ({ grid }: Status) => {
    shownSuffix = grid?.suffix;
    kind.value = grid?.suffix[0] ?? "";
    width.value = `${grid?.width ?? (width.value || 256)}`;
    height.value = `${grid?.height ?? (height.value || 256)}`;
    shift.valueAsNumber = Number(/^T\d+([+-]\d+)/.exec(grid?.suffix ?? "")?.[1] ?? 0);
    showFields();
  };
  byId("grids").addEventListener("open", () => driver.status && show(driver.status));
  driver.onFrame.add((status) => panel === "grids" && status.grid?.suffix !== shownSuffix && show(status));
  kind.onchange = showFields;

  onSubmit("grid-form", () => {
    const slide = shift.valueAsNumber ? `${shift.valueAsNumber > 0 ? "+" : ""}${shift.valueAsNumber}` : "";
    const [across, down] = [width.valueAsNumber, height.valueAsNumber];
    const size =
      { "": "", S: `${across}`, K: `${across}*,${down}`, T: `${across}${slide},${down}` }[kind.value] ??
      `${across},${down}`;
    applyRule(app, `${driver.status?.rule}:${kind.value}${size}`);
  });
}
