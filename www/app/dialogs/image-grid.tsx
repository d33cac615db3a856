// The grid over an image, and the ways to correct it.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PixelGrid, Span } from "../../../pkg/lifelab.js";

const MOST_CELLS_ACROSS = 2048;
/** More lines than this would hide the image, so only the outline is drawn. */
const MOST_LINES = 100;
/** In the image's pixels. A shorter drag is a click. */
const SHORTEST_DRAG = 4;

/** A file, at the size in which it was traced. */
export interface Shown {
  file: File;
  width: number;
  height: number;
}

interface Props {
  grid: PixelGrid;
  setGrid: (grid: PixelGrid) => void;
}

const pitchOf = ({ start, end, cells }: Span) => (end - start) / cells;

/** With cells of about this size. */
const spanOf = (start: number, end: number, pitch: number): Span => ({
  start,
  end,
  cells: Math.min(Math.max(Math.round((end - start) / pitch), 1), MOST_CELLS_ACROSS),
});

function linesOf({ across, down }: PixelGrid) {
  const isSparse = Math.max(across.cells, down.cells) <= MOST_LINES;
  const edges = (span: Span) =>
    isSparse
      ? Array.from({ length: span.cells + 1 }, (_, cell) => span.start + cell * pitchOf(span))
      : [span.start, span.end];
  const upright = edges(across).map((x) => `M${x} ${down.start}V${down.end}`);
  return [...upright, ...edges(down).map((y) => `M${across.start} ${y}H${across.end}`)].join("");
}

/** A drag gives the grid new corners, and keeps the size of its cells. */
export function GridOverlay({ image, grid, setGrid }: Props & { image: Shown }) {
  const address = useMemo(() => URL.createObjectURL(image.file), [image.file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  const drag = useRef<{ from: DOMPoint; pitch: number }>(undefined);
  const pointOf = ({ clientX, clientY, currentTarget }: PointerEvent) =>
    new DOMPoint(clientX, clientY).matrixTransform((currentTarget as SVGSVGElement).getScreenCTM()?.inverse());
  const press = (event: PointerEvent) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { from: pointOf(event), pitch: pitchOf(grid.across) };
  };
  const move = (event: PointerEvent) => {
    if (!drag.current) return;
    const [{ from, pitch }, to] = [drag.current, pointOf(event)];
    const between = (a: number, b: number) => spanOf(Math.min(a, b), Math.max(a, b), pitch);
    if (Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) >= SHORTEST_DRAG)
      setGrid({ across: between(from.x, to.x), down: between(from.y, to.y) });
  };
  return (
    <svg
      id="grid-overlay"
      role="img"
      aria-label={`The image, under a grid of ${grid.across.cells} by ${grid.down.cells} cells`}
      viewBox={`0 0 ${image.width} ${image.height}`}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={() => (drag.current = undefined)}
    >
      <image href={address} width={image.width} height={image.height} />
      <path d={linesOf(grid)} stroke-width="0.7" />
    </svg>
  );
}

function Field(props: { label: string; value: number; min?: number; max?: number; set: (value: number) => void }) {
  const { label, value, min, max, set } = props;
  // What is being typed may not be a sound value yet, and must not be written over.
  const [typed, setTyped] = useState<string>();
  return (
    <label>
      {label}
      <input
        type="number"
        required
        {...{ min, max }}
        value={typed ?? Math.round(value)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          if (currentTarget.validity.valid) set(currentTarget.valueAsNumber);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

/** The edges are in pixels. The rows follow the columns, so that cells stay square unless Rows is changed. */
export function GridFields({ grid, setGrid }: Props) {
  const { across, down } = grid;
  const setColumns = (cells: number) =>
    setGrid({ across: { ...across, cells }, down: spanOf(down.start, down.end, pitchOf({ ...across, cells })) });
  const edges = (axis: keyof PixelGrid, first: string, last: string) => {
    const span = grid[axis];
    const change = (changes: Partial<Span>) => setGrid({ ...grid, [axis]: { ...span, ...changes } });
    return (
      <>
        <Field label={first} value={span.start} max={Math.ceil(span.end) - 1} set={(start) => change({ start })} />
        <Field label={last} value={span.end} min={Math.floor(span.start) + 1} set={(end) => change({ end })} />
      </>
    );
  };
  const count = { min: 1, max: MOST_CELLS_ACROSS };
  return (
    <div class="grid-fields">
      <Field label="Columns" value={across.cells} {...count} set={setColumns} />
      {edges("across", "Left edge", "Right edge")}
      <Field
        label="Rows"
        value={down.cells}
        {...count}
        set={(cells) => setGrid({ across, down: { ...down, cells } })}
      />
      {edges("down", "Top edge", "Bottom edge")}
    </div>
  );
}
