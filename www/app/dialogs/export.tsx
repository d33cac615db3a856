// Pictures, films and the other file formats.
import { copyForForum } from "../actions/clipboard.ts";
import { actions } from "../actions/commands.ts";
import { copyEmbedCode } from "../actions/embedding.ts";
import { saveAs } from "../actions/export.ts";
import { useLoaded } from "../controls/hooks.ts";
import { PictureForm } from "../pictures/form.tsx";
import { form } from "../pictures/making.ts";
import { driver } from "../state/board.ts";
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

/** A picture is of the board as it stands, so that stops, and what was chosen for another board is let go. */
async function takeSnapshot() {
  driver.playing = false;
  form.value = { ...form.peek(), area: undefined, look: undefined, loops: undefined };
  return driver.ask({ type: "snapshot" });
}

export default function Export() {
  const snapshot = useLoaded(takeSnapshot, []);
  return (
    <Modal id="export" title="Export">
      <div class="scroll">
        {snapshot && <PictureForm snapshot={snapshot} />}
        <h3>The pattern</h3>
        <div class="choices formats">
          {FORMATS.map(([format, name, about]) => (
            <Choice key={format} name={name} about={about} run={() => saveAs(format).then(closeDialog)} />
          ))}
          <Choice
            name="Copy for a forum"
            about="The whole board as RLE in [code] tags, with its comments and script."
            run={copyForForum}
          />
          <Choice name="Copy embed code" about="A live board for your own web page." run={copyEmbedCode} />
        </div>
        <Menu list={[actions.about]} />
      </div>
    </Modal>
  );
}
