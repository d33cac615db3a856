// A search's finds, the rare ones first, and its longest-lived soups. Each opens its soup.
import { signal } from "@preact/signals";
import { Flame, TrendingUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Find, Universe } from "../../../pkg/lifelab.js";
import { startHere } from "../../board/module.ts";
import type { SavedSearch } from "../../lib/search/tally.js";
import { meaningOf } from "../../lib/search/words.js";
import { useLoaded } from "../controls/hooks.ts";
import { openSoup } from "../search/opening.ts";
import { attempt } from "../state/messages.ts";
import { count, counted } from "../wording.ts";

const FILTERS = { all: "All", spaceship: "Spaceships", oscillator: "Oscillators" };
const SHOWN_AT_ONCE = 30;
/** A smaller object is drawn no larger than one of this many cells a side. */
const LEAST_SIDE = 6;

const filter = signal<keyof typeof FILTERS>("all");

/** By apgcode. */
const drawings = new Map<string, { viewBox: string; d: string }>();

function draw(apgcode: string) {
  const object = Universe.parse(apgcode);
  const { x = 0n, y = 0n, width = 1n, height = 1n } = object.bounds ?? {};
  const side = Math.max(Number(width), Number(height), LEAST_SIDE);
  const corner = [Number(x) - (side - Number(width)) / 2, Number(y) - (side - Number(height)) / 2];
  const d = [...object.liveCells()].map(([left, top]) => `M${left} ${top}h.9v.9h-.9z`).join("");
  object.free();
  return { viewBox: [...corner, side, side].join(" "), d };
}

function Drawing({ apgcode }: { apgcode: string }) {
  if (!apgcode.startsWith("x")) return meaningOf(apgcode).kind === "unsettled" ? <Flame /> : <TrendingUp />;
  const drawing = drawings.get(apgcode) ?? draw(apgcode);
  drawings.set(apgcode, drawing);
  return (
    <svg class="drawing" viewBox={drawing.viewBox} aria-hidden="true">
      <path d={drawing.d} />
    </svg>
  );
}

/** The rare ones first, and of equally rare ones those that move or grow. */
function ranked(objects: Find[]) {
  const isStill = ({ apgcode }: Find) => Number(apgcode.startsWith("xs"));
  return [...objects].sort((a, b) => a.count - b.count || isStill(a) - isStill(b));
}

export function Finds({ search }: { search: SavedSearch }) {
  const canDraw = useLoaded(startHere, []) !== undefined;
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  // Rows keep their places under the pointer or the focus, or a click would land on another. New ones come last.
  const [held, hold] = useState<Map<string, number>>();
  const wanted = search.objects.filter(
    ({ apgcode }) => filter.value === "all" || filter.value === meaningOf(apgcode).kind,
  );
  const placeOf = ({ apgcode }: Find) => held?.get(apgcode) ?? held?.size ?? 0;
  const rows = ranked(wanted).sort((a, b) => placeOf(a) - placeOf(b));
  const holdStill = () => hold(new Map(rows.map(({ apgcode }, place) => [apgcode, place])));
  const letGo = () => hold(undefined);
  return (
    <>
      <fieldset class="segments" aria-label="Finds to show">
        {Object.entries(FILTERS).map(([value, name]) => (
          <button
            key={value}
            type="button"
            aria-pressed={filter.value === value}
            onClick={() => (filter.value = value as keyof typeof FILTERS)}
          >
            {name}
          </button>
        ))}
      </fieldset>
      {wanted.length === 0 && <p class="note">None so far.</p>}
      <div
        id="finds"
        class="choices marked"
        onPointerEnter={holdStill}
        onPointerLeave={letGo}
        onFocusIn={holdStill}
        onFocusOut={letGo}
      >
        {rows.slice(0, shown).map(({ apgcode, name, count: number, samples: [seed = ""] }) => {
          const { words } = meaningOf(apgcode);
          const title = name ?? words;
          return (
            <button
              key={apgcode}
              type="button"
              title={`Open the soup ${seed}`}
              onClick={() => attempt(() => openSoup(search, seed, { apgcode, title }))}
            >
              {canDraw ? <Drawing apgcode={apgcode} /> : <svg class="drawing" aria-hidden="true" />}
              <strong>{`${count(number)} × ${title}`}</strong>
              <small>{apgcode}</small>
            </button>
          );
        })}
      </div>
      {wanted.length > shown && (
        <button type="button" class="outlined" onClick={() => setShown(shown * 3)}>
          Show more: {counted(wanted.length - shown, "kind")}
        </button>
      )}
    </>
  );
}

export function LongLived({ search }: { search: SavedSearch }) {
  const [longest] = search.longLived;
  if (!longest) return null;
  return (
    <details>
      <summary>Longest-lived: {counted(longest.generations, "generation")}</summary>
      <div id="long-lived" class="choices">
        {search.longLived.map(({ seed, generations }) => (
          <button key={seed} type="button" onClick={() => attempt(() => openSoup(search, seed))}>
            <strong>About {counted(generations, "generation")}</strong>
            <small>{seed}</small>
          </button>
        ))}
      </div>
    </details>
  );
}
