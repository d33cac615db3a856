// Links that hold a board in their fragment.
import { linkFragment } from "../board/link.ts";
import { isRefusal } from "../board/protocol.ts";
import { load } from "../board/remote.ts";
import type { App } from "./app.ts";
import { tabMemory } from "./autosave.ts";
import { writeClipboard } from "./clipboard.ts";
import { onClick } from "./dom.ts";
import { save } from "./export.ts";
import { guarded, showError, showNotice } from "./messages.ts";

import { leaveTour } from "./tour.ts";

/** The edit count of the board that the address shows. */
let linkedEdits: number | undefined;

function setFragment(fragment: string) {
  history.replaceState(null, "", `${location.pathname}${location.search}${fragment && `#${fragment}`}`);
}

/** Opens the address's link in a new slot, so that the visitor's own board stays. Gives whether it did. */
export async function openLinkInAddress({ module, driver, autosave }: App, how: "first" | "open") {
  const fragment = location.hash.slice(1);
  // After Share and a reload, the tab's own slot has this board and whatever came after it.
  if (!/^v\d/.test(fragment) || (how === "first" && fragment === tabMemory("link"))) return false;
  try {
    const { board } = await load(module, { fragment });
    driver.playing = false;
    linkedEdits = undefined;
    await leaveTour();
    await autosave.suspend();
    await driver.call("receive", board, how);
    linkedEdits = driver.status?.edits;
    tabMemory("link", "");
    await autosave.begin({ waitsForEdit: true });
    return true;
  } catch (error) {
    showError(error);
    setFragment("");
    return false;
  }
}

export function setUpShare(app: App) {
  const { driver, autosave } = app;
  const share = async () => {
    const fragment = linkFragment(driver);
    const written = writeClipboard(fragment.then((text) => new URL(`#${text}`, location.href).href));
    setFragment(await fragment);
    linkedEdits = driver.status?.edits;
    if (autosave.slot === tabMemory("slot")) tabMemory("link", await fragment);
    showNotice(
      (await written)
        ? "Link copied. It holds the whole board."
        : "The link is in the address bar. Copy it from there.",
    );
  };
  const offerFile = (error: unknown) => {
    if (!isRefusal(error) || error.code !== "limit") throw error;
    showNotice(error.message, { label: "Download it", run: () => save(app) });
  };
  onClick(
    "share",
    guarded(() => share().catch(offerFile)),
  );
  window.addEventListener("hashchange", () => openLinkInAddress(app, "open"));

  // Once the board is edited the link is out of date, and a reload must not bring it back.
  linkedEdits ??= driver.status?.edits;
  driver.onFrame.add(({ edits }) => {
    if (edits === linkedEdits || linkedEdits === undefined) return;
    linkedEdits = undefined;
    tabMemory("link", "");
    if (location.hash) setFragment("");
  });
}
