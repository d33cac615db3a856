// The board's labels, which are commands of its script.
import { Trash2 } from "lucide-preact";
import { submitting } from "../controls/button.tsx";
import { useFocusRescue, useLoaded } from "../controls/hooks.ts";
import { driver, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { Entry, useWanted } from "./entry.tsx";

const edit = (index: number | undefined, text: string, position?: string) =>
  driver.run({ type: "label", index, text, position });

export function Labels() {
  const edition = useStatus(({ storage, practice }) => (practice ? storage.revision : storage.provenance.edition));
  const script = useStatus(({ script }) => script?.number);
  const labels = useLoaded(() => driver.ask({ type: "labels" }), [edition, script]) ?? [];
  const field = useWanted<HTMLInputElement>("label");
  const add = async () => {
    await edit(undefined, field.current?.value ?? "");
    field.current?.form?.reset();
  };
  return (
    <div class="stack" id="labels" ref={useFocusRescue<HTMLDivElement>()}>
      <h3>Labels</h3>
      <form class="row" onSubmit={submitting(() => attempt(add))}>
        <input
          ref={field}
          type="text"
          aria-label="New label"
          placeholder="New label"
          autocomplete="off"
          maxLength={200}
        />
        <button type="submit" class="outlined">
          Add
        </button>
      </form>
      <p class="note">A new label goes in the middle of the selection or the view. With Select, drag it to move it.</p>
      {labels.map(({ text, x, y }, index) => {
        const [name, line, position] = [`label ${index + 1}`, text.replaceAll("\n", "\\n"), `${x}, ${y}`];
        return (
          <div class="row" key={index}>
            <Entry
              label={`Text of ${name}`}
              value={line}
              appliesOnLeaving
              apply={(text) => edit(index, text, position)}
            />
            <Entry
              label={`Position of ${name}`}
              value={position}
              appliesOnLeaving
              apply={(to) => edit(index, text, to)}
            />
            <button
              type="button"
              class="close"
              aria-label={`Remove ${name}`}
              onClick={() => attempt(() => edit(index, ""))}
            >
              <Trash2 />
            </button>
          </div>
        );
      })}
    </div>
  );
}
