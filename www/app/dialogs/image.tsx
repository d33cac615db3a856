// An image on its way to becoming cells.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { type Choices, type PixelGrid, Tracing } from "../../../pkg/lifelab.js";
import { startHere } from "../../board/module.ts";
import { receive } from "../actions/opening.ts";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { drawPicture } from "../picture.ts";
import { type Arrival, image } from "../state/arrivals.ts";
import { closeDialog } from "../state/layout.ts";
import { attempt, showError } from "../state/messages.ts";
import { count, counted } from "../wording.ts";
import { GridFields, GridOverlay, type Shown } from "./image-grid.tsx";
import { Modal } from "./modal.tsx";

/** In pixels. A larger image is scaled down first. */
const LONGEST_SIDE = 4096;

async function trace(file: File) {
  await startHere();
  const decoded = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await decoded
    .decode()
    .catch(() => Promise.reject(new Error(`The browser cannot show ${file.name} as an image.`)))
    .finally(() => URL.revokeObjectURL(decoded.src));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(decoded.width, decoded.height));
  const [width, height] = [Math.ceil(decoded.width * scale), Math.ceil(decoded.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(decoded, 0, 0, width, height);
  const tracing = new Tracing(new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), width);
  return { tracing, shown: { file, width, height } };
}

function Tracer(props: { tracing: Tracing; shown: Shown; name: string; how: Arrival }) {
  const { tracing, name, how } = props;
  const { choices: suggested, isGridFound } = useMemo(() => tracing.suggestion(), []);
  const choices = useSignal(suggested);
  const change = (changes: Partial<Choices>) => (choices.value = { ...choices.value, ...changes });
  const { grid } = choices.value;
  const setGrid = (grid: PixelGrid) => change({ grid });
  const { width, cells } = tracing.preview(choices.value);
  // Opaque black for a live cell: the style turns that to the scheme's colours.
  const rgba = new Uint8Array(Uint32Array.from(cells, (state) => state * 0xff000000).buffer);
  const population = cells.reduce((sum, state) => sum + state, 0);
  const use = () => receive({ stored: tracing.pattern(choices.value, name).board }, how);
  return (
    <form class="scroll" onSubmit={submitting(() => attempt(use))}>
      <p id="grid-found" class={isGridFound ? "note" : "note danger"}>
        {isGridFound
          ? "Check that the grid lies on the cells. If it does not, drag around the board."
          : "No clear grid of cells was found. To read a board, drag around it and give its columns."}
      </p>
      <div class="tracing">
        <GridOverlay image={props.shown} grid={grid} setGrid={setGrid} />
        <canvas id="traced" ref={(canvas) => void (canvas && drawPicture(canvas, { width, rgba }))} />
      </div>
      <p class="note" id="traced-size" aria-live="polite">
        {count(width)} × {count(cells.length / width)}, with {counted(population, "live cell")}
      </p>
      <label>
        Brightness between dead and alive
        <input
          type="range"
          min="1"
          max="255"
          value={choices.value.threshold}
          onInput={({ currentTarget }) => change({ threshold: currentTarget.valueAsNumber })}
        />
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={choices.value.isLightAlive}
          onChange={({ currentTarget }) => change({ isLightAlive: currentTarget.checked })}
        />
        Light is alive
      </label>
      <details open={!isGridFound}>
        <summary>Correct the grid</summary>
        <GridFields grid={grid} setGrid={setGrid} />
      </details>
      <button type="submit" class={isGridFound || grid !== suggested.grid ? "primary" : "outlined"}>
        {isGridFound || grid !== suggested.grid ? "Use these cells" : "Use it anyway"}
      </button>
    </form>
  );
}

export default function ImageDialog() {
  const arrived = image.value;
  const load = async () => arrived && { ...arrived, ...(await trace(arrived.file)) };
  const giveUp = (cause: unknown) => {
    closeDialog();
    return void showError(cause);
  };
  const traced = useLoaded(() => load().catch(giveUp), [arrived]);
  useEffect(() => () => traced?.tracing.free(), [traced]);
  return (
    <Modal id="image" title="Cells from an image">
      {traced ? <Tracer key={traced} {...traced} /> : <p class="note">Reading the image…</p>}
    </Modal>
  );
}
