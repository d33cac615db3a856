// The Patterns dialog: the visitor's own patterns and boards, and the classics.
import { useSignal } from "@preact/signals";
import type { GalleryEntry } from "../../board/protocol.ts";
import { actions } from "../actions/commands.ts";
import { receive } from "../actions/opening.ts";
import { useLoaded } from "../controls/hooks.ts";
import { driver } from "../state/board.ts";
import { dialog } from "../state/layout.ts";
import { matches } from "../wording.ts";
import { Card, CardAction, Preview } from "./card.tsx";
import { Menu } from "./menu.tsx";
import { Modal } from "./modal.tsx";
import { StoredCards, useShelves } from "./shelves.tsx";

const [ALL, MINE] = ["All", "Mine"];

const MOST_BOARDS_ABOVE_CLASSICS = 3;

const Classic = ({ entry: { name, group, claim, sentence, credit } }: { entry: GalleryEntry }) => (
  <Card
    name={name}
    lines={[`${group} · ${claim}`, sentence]}
    picture={<Preview name={name} />}
    open={() => receive({ gallery: name }, "open")}
  >
    <div class="actions">
      <small>{credit}</small>
      <CardAction label="Stamp" name={name} run={() => receive({ gallery: name }, "stamp")} />
    </div>
  </Card>
);

const Elsewhere = ({ words, under }: { words: string; under?: string }) => (
  <p id="elsewhere">
    No pattern matches that{under && ` under ${under}`}.{" "}
    <a
      href={`https://conwaylife.com/w/index.php?${new URLSearchParams({ search: words })}`}
      target="_blank"
      rel="noreferrer"
    >
      Search LifeWiki for “{words}”
    </a>
    . If you download a pattern’s file there, drop it on this page, or use Open.
  </p>
);

export default function Gallery() {
  const [search, filter] = [useSignal(""), useSignal(ALL)];
  const gallery = useLoaded(() => driver.ask({ type: "gallery" }), []);
  const { patterns, boards } = useShelves(search.value);
  const [isSearching, showsMine] = [search.value.trim() !== "", [ALL, MINE].includes(filter.value)];
  const hiddenBoards =
    filter.value === ALL && !isSearching ? Math.max(0, boards.length - MOST_BOARDS_ABOVE_CLASSICS) : 0;
  const isNamed = (entry: GalleryEntry) => Number(matches(entry.name, search.value));
  const classics = (gallery ?? [])
    .filter(
      (entry) => [ALL, entry.group].includes(filter.value) && matches(Object.values(entry).join(" "), search.value),
    )
    .sort((a, b) => isNamed(b) - isNamed(a));
  const offersCircuits =
    [ALL, "Circuit"].includes(filter.value) &&
    (isSearching ? matches(actions.circuits.words, search.value) : filter.value !== ALL);
  const offersWelcome = filter.value === ALL && isSearching && matches(actions.welcome.label, search.value);
  const found = classics.length + Number(offersWelcome) + (showsMine ? patterns.length + boards.length : 0);
  const isEmpty = gallery && isSearching && found === 0;
  return (
    <Modal id="gallery" title="Patterns">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search: glider, eater, period 3…"
        autocomplete="off"
        onInput={({ currentTarget }) => (search.value = currentTarget.value)}
      />
      <fieldset class="chips">
        <legend class="unseen">Kind</legend>
        {[ALL, MINE, ...new Set(gallery?.map(({ group }) => group))].map((name) => (
          <button key={name} type="button" aria-pressed={filter.value === name} onClick={() => (filter.value = name)}>
            {name}
          </button>
        ))}
      </fieldset>
      <div class="scroll" key={filter.value}>
        {showsMine && (patterns.length > 0 || (filter.value === MINE && !isSearching)) && (
          <section class="stack">
            <h3>My patterns</h3>
            <StoredCards id="my-patterns" shelf="pattern" entries={patterns} />
            {filter.value === MINE && (
              <button type="button" class="outlined" onClick={() => (dialog.value = "keep")}>
                Keep this board, or back up
              </button>
            )}
          </section>
        )}
        {showsMine && boards.length > 0 && (
          <section class="stack">
            <h3>Earlier boards</h3>
            <StoredCards id="earlier-boards" shelf="board" entries={boards.slice(0, boards.length - hiddenBoards)} />
            {hiddenBoards > 0 && (
              <button type="button" class="outlined" onClick={() => (filter.value = MINE)}>
                Show all {boards.length} earlier boards
              </button>
            )}
          </section>
        )}
        {offersCircuits && (
          <section class="stack">
            <h3>Life computes</h3>
            <Menu list={[actions.circuits]} />
          </section>
        )}
        {classics.length > 0 && (
          <section class="stack">
            {showsMine && <h3>Classics</h3>}
            <ul class="cards" id="classics">
              {classics.map((entry) => (
                <Classic key={entry.name} entry={entry} />
              ))}
            </ul>
          </section>
        )}
        {offersWelcome && <Menu list={[actions.welcome]} />}
        {isEmpty && <Elsewhere words={search.value.trim()} under={filter.value === ALL ? undefined : filter.value} />}
      </div>
    </Modal>
  );
}
