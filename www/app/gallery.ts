// The Patterns dialog: the classics, the visitor's own patterns, and boards left in other tabs.
import type { App } from "./app.ts";
import { all, button, byId, canvasOf, field, make, onSubmit, setShown } from "./dom.ts";
import { confirm, showDialog } from "./layout.ts";
import { guarded, showNotice } from "./messages.ts";
import { receive } from "./opening.ts";
import * as storage from "./storage.ts";

/** A larger board would hold up the whole list. */
const MOST_BYTES_FOR_THUMBNAIL = 1 << 20;

interface Card {
  name: string;
  lines: string[];
  credit: string;
  thumbnail?: ImageData;
  source(): Promise<Uint8Array | string>;
}

function action(label: string, name: string, run: () => Promise<unknown>) {
  return Object.assign(button(guarded(run), label), { ariaLabel: `${label} ${name}`, className: "action" });
}

function card(app: App, { name, lines, credit, thumbnail, source }: Card, ...more: HTMLElement[]) {
  const words = make(
    "span",
    { className: "words" },
    make("strong", {}, name),
    ...lines.map((line) => make("small", {}, ` ${line} `)),
  );
  const open = button(
    guarded(async () => receive(app, await source(), "open")),
    thumbnail ? canvasOf(thumbnail) : make("canvas", { className: "thumbnail" }),
    words,
  );
  const stamp = action("Stamp", name, async () => receive(app, await source(), "stamp"));
  open.className = "open";
  return make("li", {}, open, make("div", { className: "actions" }, make("small", {}, credit), ...more, stamp));
}

function filter() {
  const words =
    field("search")
      .value.toLowerCase()
      .replaceAll("'", "’")
      .match(/period \d+|\S+/g) ?? [];
  for (const item of all(".cards li")) {
    const text = item.textContent.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word.startsWith("period ") ? `${word} ` : word));
  }
  setShown(byId("keep-form"), words.length === 0);
  setShown(byId("mine"), words.length === 0 || all("#mine li").some((item) => !item.hidden));
  setShown(
    byId("earlier"),
    all("#earlier li").some((item) => !item.hidden),
  );
  setShown(
    byId("no-match"),
    all(".cards li").every((item) => item.hidden),
  );
}

function failInStorage(error: unknown): never {
  throw new Error(storage.describeFailure(error));
}

export function setUpGallery(app: App) {
  const { driver, autosave } = app;

  const storedCard = async (shelf: storage.Shelf, entry: storage.Entry) => {
    const [name, cells] = [entry.name || "Untitled", () => storage.readCells(entry.id)];
    const thumbnail =
      entry.size > MOST_BYTES_FOR_THUMBNAIL
        ? undefined
        : await cells()
            .then((bytes) => driver.call("thumbnail", bytes))
            .catch(() => undefined);
    const remove = action("Delete", name, async () => {
      if (await confirm(`“${name}” will be deleted for good.`, "Delete it"))
        await storage.remove(shelf, entry.id).catch(failInStorage);
      showDialog("gallery");
    });
    const rename = action("Rename", name, async () => {
      const input = make("input", { type: "text", value: name, ariaLabel: "New name", required: true, maxLength: 100 });
      const apply = guarded(async () => {
        await storage
          .write(shelf, entry.id, input.value, await driver.call("renamed", await cells(), input.value))
          .catch(failInStorage);
        await showStored();
        field("search").focus();
      });
      const form = document.createElement("form");
      form.className = "actions";
      form.append(input, make("button", {}, "OK"));
      form.onsubmit = (event) => {
        event.preventDefault();
        apply();
      };
      rename.parentElement?.replaceWith(form);
      input.select();
      input.focus();
    });
    const lines = [new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })];
    return card(
      app,
      { name, lines, credit: "", thumbnail, source: cells },
      ...(shelf === "pattern" ? [rename] : []),
      remove,
    );
  };

  const showStored = async () => {
    const inUse = await autosave.slotsInUse();
    for (const [shelf, list] of [
      ["pattern", "my-patterns"],
      ["board", "earlier-boards"],
    ] as const) {
      const entries = (await storage.list(shelf).catch(() => [])).filter(({ id }) => !inUse.includes(id));
      byId(list).replaceChildren(...(await Promise.all(entries.map((entry) => storedCard(shelf, entry)))));
    }
    filter();
  };

  const open = async () => {
    field("search").value = "";
    field("keep-name").placeholder = `Name this ${driver.status?.selection ? "selection" : "board"} to keep it`;
    const classics = (await driver.call("library")).map(({ name, group, claim, sentence, credit, thumbnail }) =>
      card(app, { name, lines: [`${group} · ${claim}`, sentence], credit, thumbnail, source: async () => name }),
    );
    byId("classics").replaceChildren(...classics);
    await showStored();
  };
  byId("gallery").addEventListener("open", guarded(open));
  field("search").oninput = filter;

  const keep = async () => {
    const name = field("keep-name").value.trim();
    await storage.write("pattern", storage.newId(), name, await driver.call("keep", name)).catch(failInStorage);
    field("keep-name").value = "";
    showNotice(`Kept “${name}” in this browser.`);
    await showStored();
  };
  onSubmit("keep-form", guarded(keep));
}
