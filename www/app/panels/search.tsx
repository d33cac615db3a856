// The soup search: what to search, how it goes, and what it has found.
import { signal } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { newRoot, type SavedSearch } from "../../../pkg/lifelab.js";
import { download } from "../actions/export.ts";
import { submitting } from "../controls/button.tsx";
import {
  catchUp,
  fates,
  isElsewhere,
  isKept,
  pause,
  rate,
  resume,
  search,
  start,
  withTally,
} from "../search/running.ts";
import { emptySearch } from "../search/threads.ts";
import { useStatus } from "../state/board.ts";
import { isSearching } from "../state/layout.ts";
import { attempt, showError } from "../state/messages.ts";
import { count, counted } from "../wording.ts";
import { Finds, LongLived } from "./search-finds.tsx";
import "../../styles/search.css";

const SYMMETRIES = {
  None: ["C1"],
  "Half turn": ["C2_1", "C2_2", "C2_4"],
  "Quarter turn": ["C4_1", "C4_4"],
  "One mirror": ["D2_+1", "D2_+2", "D2_x"],
  "Two mirrors": ["D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4"],
  "Four mirrors": ["D8_1", "D8_4"],
};
const CATCH_UP_MS = 2000;

/** Whether the form is shown in place of the search that there is. */
const isChoosing = signal(false);
const symmetry = signal("C1");

function Choices({ old }: { old?: SavedSearch }) {
  const boardRule = useStatus(({ rule }) => rule.spelling);
  const [typedRule, setRule] = useState<string>();
  const [root, setRoot] = useState("");
  const rule = typedRule ?? boardRule;
  const begin = async () => {
    const empty = await emptySearch({ root: root || newRoot(), rule: rule.trim(), symmetry: symmetry.value });
    isChoosing.value = false;
    await start(empty);
  };
  const text = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return (
    <form class="stack" onSubmit={submitting(() => attempt(begin))}>
      <p class="note">Runs random soups on every core, and counts what they leave. Nothing is sent anywhere.</p>
      <div class="row">
        <label class="grow">
          Rule to search
          <input {...text} required value={rule} onInput={({ currentTarget }) => setRule(currentTarget.value)} />
        </label>
        <button type="submit" class="primary">
          Start
        </button>
      </div>
      <div class="row">
        <label class="grow">
          Symmetry
          <select value={symmetry.value} onChange={({ currentTarget }) => (symmetry.value = currentTarget.value)}>
            {Object.entries(SYMMETRIES).map(([label, names]) => (
              <optgroup key={label} label={label}>
                {names.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        <label class="grow" title="Each soup’s seed is this and a number, as on Catagolue">
          Seed root
          <input
            {...text}
            placeholder="random"
            value={root}
            onInput={({ currentTarget }) => setRoot(currentTarget.value)}
          />
        </label>
      </div>
      {old && (
        <>
          <p class="note">
            Start replaces your search of {counted(old.soups, "soup")} of {old.rule}.
          </p>
          <button type="button" class="outlined" onClick={() => (isChoosing.value = false)}>
            Back to that search
          </button>
        </>
      )}
    </form>
  );
}

function pace() {
  if (!isSearching.value) return isElsewhere.value ? "Running in another tab" : "Paused";
  if (rate.value === undefined) return "Starting…";
  return `${count(Number(rate.value.toPrecision(rate.value < 100 ? 2 : 3)))} a second`;
}

function Progress({ saved }: { saved: SavedSearch }) {
  const name = `search-${saved.rule}-${saved.symmetry}`.replace(/[^\w+-]/g, "").slice(0, 80);
  const chooseAnother = () => {
    pause();
    isChoosing.value = true;
  };
  return (
    <>
      <div class="row spread">
        <p>
          <strong id="soups">{counted(saved.soups, "soup")}</strong>
          <small id="pace">{pace()}</small>
        </p>
        <button type="button" class="primary" onClick={() => attempt(isSearching.value ? pause : resume)}>
          {isSearching.value ? <Pause /> : <Play />}
          {isSearching.value ? "Pause" : "Resume"}
          <span class="unseen"> the search</span>
        </button>
      </div>
      <p id="fates">
        <span class="note">{`${saved.rule} · ${saved.symmetry} · ${saved.root}`}</span>
        {fates.value}
      </p>
      {!isKept.value && (
        <p class="note danger">
          This browser’s storage is full or blocked, so the search ends with this tab. Export it.
        </p>
      )}
      <div class="row outputs">
        <button type="button" class="outlined" onClick={chooseAnother}>
          New search
        </button>
        <button
          type="button"
          class="outlined"
          aria-label="Export as CSV"
          onClick={() =>
            download(
              withTally(saved, (tally) => tally.csv()),
              `${name}.csv`,
            )
          }
        >
          CSV
        </button>
        <button
          type="button"
          class="outlined"
          aria-label="Export as JSON"
          onClick={() => download(JSON.stringify(saved, undefined, 2), `${name}.json`)}
        >
          JSON
        </button>
      </div>
      <LongLived search={saved} />
      <Finds search={saved} />
    </>
  );
}

export default function Search() {
  const [isRead, setRead] = useState(search.value !== undefined);
  const [saved, heading] = [search.value, useRef<HTMLHeadingElement>(null)];
  const showsForm = !saved || isChoosing.value;
  useEffect(() => {
    catchUp()
      .catch(showError)
      .then(() => setRead(true));
    // Its failure has been shown once.
    const timer = setInterval(() => catchUp().catch(() => {}), CATCH_UP_MS);
    return () => clearInterval(timer);
  }, []);
  // The button that was pressed is gone, and the keys should stay in the panel.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, [showsForm]);
  return (
    <>
      <h2 ref={heading} tabIndex={-1}>
        Discover objects
      </h2>
      {isRead && (showsForm ? <Choices old={saved} /> : <Progress saved={saved} />)}
    </>
  );
}
