// The visitor's own part of the gallery: My patterns, and the boards that were replaced or are other tabs'.
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { receive } from "../actions/opening.ts";
import { submitting } from "../controls/button.tsx";
import { useAutoFocus, useLoaded } from "../controls/hooks.ts";
import { Thumbnail } from "../controls/thumbnail.tsx";
import { driver } from "../state/board.ts";
import { confirm, returnToBoard } from "../state/layout.ts";
import { attempt } from "../state/messages.ts";
import { look } from "../state/settings.ts";
import { whenSaved } from "../storage/autosave.ts";
import { rename } from "../storage/patterns.ts";
import { discard, earlierBoards, isUnsaved, openStored, readNewest } from "../storage/restoring.ts";
import { type Entry, list } from "../storage/shelves.ts";
import { shelfChanges } from "../storage/tab.ts";
import { matches } from "../wording.ts";
import { Card, CardAction } from "./card.tsx";

/** A larger board would hold up the whole list. */
const MOST_BYTES_FOR_THUMBNAIL = 1 << 20;

type Shelf = "pattern" | "board";

const nameOf = ({ name }: Entry) => name || "Untitled";

export function useShelves(search: string) {
  // Once, as each save makes the lists load again.
  const saving = useMemo(whenSaved, []);
  const load = async () => {
    await saving;
    return { patterns: await list("pattern").catch(() => []), boards: await earlierBoards() };
  };
  const { patterns = [], boards = [] } = useLoaded(load, [shelfChanges.value]) ?? {};
  const found = (entries: Entry[]) => entries.filter((entry) => matches(nameOf(entry), search));
  return { patterns: found(patterns), boards: found(boards) };
}

function Renaming({ entry, end }: { entry: Entry; end(): void }) {
  const field = useAutoFocus();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    // Or it would close the whole dialog.
    event.preventDefault();
    end();
  };
  return (
    <form
      class="actions"
      onSubmit={submitting(() => attempt(() => rename(entry, field.current?.value ?? "").then(end)))}
      onKeyDown={onKeyDown}
    >
      <input ref={field} type="text" aria-label="New name" defaultValue={entry.name} maxLength={100} />
      <button type="submit" class="action">
        OK
      </button>
    </form>
  );
}

function StoredCard({ shelf, entry }: { shelf: Shelf; entry: Entry }) {
  const [name, isRenaming] = [nameOf(entry), useSignal(false)];
  const source = async () => ({ stored: (await readNewest(shelf, entry.id)).cells });
  const loadPicture = async () =>
    entry.size > MOST_BYTES_FOR_THUMBNAIL ? undefined : driver.ask({ type: "thumbnail", source: await source() });
  const picture = useLoaded(() => loadPicture().catch(() => undefined), [look.value, entry.revision]);
  const open = async () => {
    if (shelf === "pattern") return receive(await source(), "open");
    // The board moves back into use, with its record: it leaves no card behind whose deletion would lose it.
    driver.playing = false;
    await openStored(shelf, entry.id);
    returnToBoard();
  };
  const endRenaming = () => {
    (document.activeElement?.closest("li")?.firstElementChild as HTMLElement | null)?.focus();
    isRenaming.value = false;
  };
  const unlessOpen = shelf === "board" ? ", unless another tab has it open" : "";
  const remove = async () =>
    (await confirm(`“${name}” will be deleted for good${unlessOpen}.`, "Delete it")) && discard(shelf, entry);
  const saved = new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  return (
    <Card
      id={entry.id}
      name={name}
      lines={[isUnsaved(entry) ? "Not saved: it lasts only while this tab is open" : saved]}
      picture={
        <span class="preview">
          <Thumbnail picture={picture} />
        </span>
      }
      open={open}
    >
      {isRenaming.value ? (
        <Renaming entry={entry} end={endRenaming} />
      ) : (
        <div class="actions">
          {shelf === "pattern" && <CardAction label="Rename" name={name} run={() => (isRenaming.value = true)} />}
          <CardAction label="Delete" name={name} run={remove} />
          <CardAction label="Stamp" name={name} run={async () => receive(await source(), "stamp")} />
        </div>
      )}
    </Card>
  );
}

export const StoredCards = ({ id, shelf, entries }: { id: string; shelf: Shelf; entries: Entry[] }) => (
  <ul class="cards" id={id}>
    {entries.map((entry) => (
      <StoredCard key={entry.id} shelf={shelf} entry={entry} />
    ))}
  </ul>
);
