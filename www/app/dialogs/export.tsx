// The other file formats, and pictures.
import { useRef } from "preact/hooks";
import { copyForForum } from "../actions/clipboard.ts";
import { actions } from "../actions/commands.ts";
import { recordGif, saveAs, savePng } from "../actions/export.ts";
import { submitting } from "../controls/button.tsx";
import { useStatus } from "../state/board.ts";
import { closeDialog } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { Menu } from "./menu.tsx";
import { Modal } from "./modal.tsx";

const FORMATS = [
  ["rle", "RLE", "Keeps everything. Every Life program reads it."],
  ["mc", "Macrocell", "Keeps everything, even of huge patterns."],
  ["cells", "Plaintext", "A picture in text. Life only; no position or generation."],
  ["life106", "Life 1.06", "A list of cells. Life only; no generation."],
] as const;

const Choice = ({ name, about, run }: { name: string; about: string; run(): unknown }) => (
  <button type="button" onClick={() => attempt(run)}>
    <strong>{name}</strong>
    <small>{about}</small>
  </button>
);

export default function Export() {
  const frames = useRef<HTMLInputElement>(null);
  return (
    <Modal id="export" title="Export">
      <div class="scroll">
        <h3>The pattern</h3>
        <div class="choices">
          {FORMATS.map(([format, name, about]) => (
            <Choice key={format} name={name} about={about} run={() => saveAs(format).then(closeDialog)} />
          ))}
          <Choice
            name="Copy for a forum"
            about="The whole board as RLE in [code] tags, with its comments and script."
            run={copyForForum}
          />
        </div>
        <Menu list={[actions.about]} />
        <h3>A picture of the {useStatus(({ selection }) => (selection ? "selection" : "view"))}</h3>
        <div class="choices">
          <Choice name="PNG" about="This generation." run={() => savePng().then(closeDialog)} />
        </div>
        <form class="row" onSubmit={submitting(() => attempt(() => recordGif(frames.current?.valueAsNumber ?? 0)))}>
          <label class="grow">
            Frames <input ref={frames} type="number" min="1" max="1000" defaultValue="100" required />
          </label>
          <button type="submit" class="outlined">
            Record a GIF
          </button>
        </form>
        <p class="note">What repeats within that many frames is recorded for exactly one period, so it loops.</p>
      </div>
    </Modal>
  );
}
