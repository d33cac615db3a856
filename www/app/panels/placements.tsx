// Find placements: the outcome that is wanted, and the places that give it.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { submitting } from "../controls/button.tsx";
import { useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver, focusBoard, useStatus } from "../state/board.ts";
import { attempt } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import { count, counted } from "../wording.ts";
import { useWanted } from "./entry.tsx";

const OUTCOMES = {
  survives: "It survives",
  reflects: "It reflects or is reflected",
  vanishes: "It vanishes with what it hits",
  leaves: "An object is left",
};
const NAMED_GROUPS = ["Still life", "Oscillator", "Spaceship"];

const [outcome, object] = [signal<keyof typeof OUTCOMES>("survives"), signal("Block")];

function find() {
  driver.playing = false;
  const wanted = outcome.value === "leaves" ? { leaves: object.value } : outcome.value;
  return driver.run({ type: "findPlacements", wanted });
}

function ObjectField() {
  const gallery = useLoaded(() => driver.ask({ type: "gallery" }), []) ?? [];
  return (
    <label>
      Object, by name or apgcode
      <input
        type="text"
        list="objects-by-name"
        autocomplete="off"
        required
        value={object}
        onInput={({ currentTarget }) => (object.value = currentTarget.value)}
      />
      <datalist id="objects-by-name">
        {gallery.map(({ name, group }) => NAMED_GROUPS.includes(group) && <option key={name} value={name} />)}
      </datalist>
    </label>
  );
}

function Found({ tried }: { tried: number }) {
  const found = useLoaded(() => driver.ask({ type: "placements" }), [look.value]);
  const [taken, setTaken] = useState<number>();
  const corner = useStatus(({ area }) => area?.slice(0, 2).join());
  const take = (index: number, event: MouseEvent) => {
    setTaken(index);
    driver.do({ type: "takePlacement", index });
    // After a click, as opposed to a key, Enter places it.
    if (event.detail > 0) focusBoard();
  };
  return found ? (
    <>
      <p class="note" role="status">
        {found.length > 0
          ? `${counted(found.length, "placement")} of ${count(tried)} tried. Choose one, and then Place.`
          : `None of ${count(tried)} tried. Move the pattern nearer, or look further ahead.`}
      </p>
      <div id="placements" class="choices marked">
        {found.map(({ sentence, x, y, thumbnail }, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={index === taken && corner === `${x},${y}`}
            onClick={(event) => take(index, event)}
          >
            <Thumbnail picture={thumbnail} />
            <strong>{sentence}</strong>
            <small>{`At ${x}, ${y}`}</small>
          </button>
        ))}
      </div>
    </>
  ) : null;
}

export function Placements() {
  const search = useStatus(({ placements }) => (placements?.isFinished ? placements.number : undefined));
  const tried = useStatus(({ placements }) => (placements?.isFinished ? placements.tried : 0));
  return (
    <>
      <form class="stack" onSubmit={submitting(() => attempt(find))}>
        <label>
          Wanted outcome
          <select
            ref={useWanted<HTMLSelectElement>("outcome")}
            value={outcome.value}
            onChange={({ currentTarget }) => (outcome.value = currentTarget.value as keyof typeof OUTCOMES)}
          >
            {Object.entries(OUTCOMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
        {outcome.value === "leaves" && <ObjectField />}
        <button type="submit" class="outlined">
          Find placements
        </button>
      </form>
      {search !== undefined && <Found key={search} tried={tried} />}
    </>
  );
}
