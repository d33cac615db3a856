// A search's finds, the rare ones first, and its longest-lived soups. Each opens its soup.
import { signal } from "@preact/signals";
import { Flame, TrendingUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { meaningOf, type SavedFind, type SavedSearch, Universe } from "../../../pkg/lifelab.js";
import { useLoaded } from "../controls/hooks.ts";
import { openSoup } from "../search/opening.ts";
import { isHexagonal } from "../search/threads.ts";
import { attempt } from "../state/messages.ts";
import { count, counted } from "../wording.ts";

const FILTERS = { all: "All", spaceship: "Spaceships", oscillator: "Oscillators" };
const SHOWN_AT_ONCE = 30;
/** A smaller object is drawn no larger than one of this many cells a side. */
const LEAST_SIDE = 6;

const filter = signal<keyof typeof FILTERS>("all");

/** The height of a row of hexagons that are 1 wide. */
const HEXAGON_ROW = Math.sqrt(3) / 2;
/** Each from the top-left of a cell's box. */
const [SQUARE, HEXAGON] = ["h.9v.9h-.9z", "m.45-.07l.45.26v.52l-.45.26-.45-.26v-.52z"];

/** By the shape of the cells and the apgcode. */
const drawings = new Map<string, { viewBox: string; d: string }>();

function draw(apgcode: string, hasHexagons: boolean) {
  const object = Universe.parse(apgcode);
  const cells = [...object.liveCells()].map(([column, row]) => {
    const [x, y] = [Number(column), Number(row)];
    return hasHexagons ? { x: x - y / 2, y: y * HEXAGON_ROW } : { x, y };
  });
  object.free();
  const span = (values: number[]) => ({ start: Math.min(...values), end: Math.max(...values) + 1 });
  const spans = [span(cells.map(({ x }) => x)), span(cells.map(({ y }) => y))];
  const side = Math.max(...spans.map(({ start, end }) => end - start), LEAST_SIDE);
  const corner = spans.map(({ start, end }) => (start + end - side) / 2);
  const d = cells.map(({ x, y }) => `M${x} ${y}${hasHexagons ? HEXAGON : SQUARE}`).join("");
  return { viewBox: [...corner, side, side].join(" "), d };
}

function Drawing({ apgcode, hasHexagons }: { apgcode: string; hasHexagons: boolean }) {
  if (!apgcode.startsWith("x")) return meaningOf(apgcode).kind === "unsettled" ? <Flame /> : <TrendingUp />;
  const key = `${hasHexagons} ${apgcode}`;
  const drawing = drawings.get(key) ?? draw(apgcode, hasHexagons);
  drawings.set(key, drawing);
  return (
    <svg class="drawing" viewBox={drawing.viewBox} aria-hidden="true">
      <path d={drawing.d} />
    </svg>
  );
}

/** The rare ones first, and of equally rare ones those that move or grow. */
function ranked(objects: SavedFind[]) {
  const isStill = ({ apgcode }: SavedFind) => Number(apgcode.startsWith("xs"));
  return [...objects].sort((a, b) => a.count - b.count || isStill(a) - isStill(b));
}

export function Finds({ search }: { search: SavedSearch }) {
  // A rule whose file is gone is drawn in squares.
  const hasHexagons = useLoaded(() => isHexagonal(search).catch(() => false), [search.rule]) ?? false;
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  // Rows keep their places under the pointer or the focus, or a click would land on another. New ones come last.
  const [held, hold] = useState<Map<string, number>>();
  const wanted = search.objects.filter(
    ({ apgcode }) => filter.value === "all" || filter.value === meaningOf(apgcode).kind,
  );
  const placeOf = ({ apgcode }: SavedFind) => held?.get(apgcode) ?? held?.size ?? 0;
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
              <Drawing apgcode={apgcode} hasHexagons={hasHexagons} />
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
