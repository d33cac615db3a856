// Links that hold a board in their fragment, and the address that shows one.
import { isRefusal, type LeftOut } from "../../board/protocol.ts";
import { loadLink } from "../../board/remote.ts";
import { driver, now } from "../state/board.ts";
import { stopReading, whileReading } from "../state/busy.ts";
import { isTouchScreen } from "../state/media.ts";
import { attempt, showError, showNotice } from "../state/messages.ts";
import { openInPlace, saveNow, trouble } from "../storage/autosave.ts";
import { openOwnBoard, resumeVisit } from "../storage/restoring.ts";
import { tabMemory } from "../storage/tab.ts";
import { writeClipboard } from "./clipboard.ts";
import { copyEmbedCode } from "./embedding.ts";
import { save } from "./export.ts";

/** The edition of the board that the address's link stands for. */
let linkedEdition: number | undefined;

const TOO_LONG: Record<LeftOut, string> = {
  nothing: "",
  comments: " Its comments were too long for a link, and are left out.",
  commentsAndScript: " Its comments, labels and script were too long for a link, and are left out.",
};

const SENT = { shared: "Link shared.", copied: "Link copied.", blocked: "Copy the link from the address bar." };

const linkInAddress = () => /^#(v\d.*)/.exec(location.hash)?.[1];

function setFragment(fragment: string) {
  history.replaceState(null, "", `${location.pathname}${location.search}${fragment && `#${fragment}`}`);
}

/** From now on a reload with this link gives the tab's stored board, with whatever has happened to it since. */
function tieToBoard(fragment: string, edition = now().storage.provenance.edition) {
  linkedEdition = edition;
  tabMemory("link", trouble.value ? "" : fragment);
}

/** Gives whether it opened. */
async function openLink(fragment: string) {
  try {
    const board = await whileReading("Reading the link", (_, signal) => loadLink(fragment, signal));
    [driver.playing, linkedEdition] = [false, undefined];
    tabMemory("link", "");
    await openInPlace({ type: "open", source: { stored: board }, ownership: "visiting", rule: undefined });
    if (now().storage.provenance.ownership === "visiting") tieToBoard(fragment);
    else setFragment("");
    return true;
  } catch (cause) {
    showError(cause);
    if (linkInAddress() === fragment) setFragment("");
    return false;
  }
}

/** Opens the address's link, or else the visitor's own board. */
export async function openFirstBoard() {
  const fragment = linkInAddress();
  if (!fragment) return openOwnBoard();
  if (fragment === tabMemory("link")) {
    const isBack = tabMemory("visit") ? await resumeVisit() : await openOwnBoard().then(() => true);
    if (isBack) return tieToBoard(fragment);
  }
  if (!(await openLink(fragment))) await openOwnBoard();
}

/** A phone has a sheet for sending a link. Elsewhere, or if that fails, it goes to the clipboard. */
async function send(url: Promise<string>): Promise<keyof typeof SENT | "cancelled"> {
  if (isTouchScreen.peek() && "share" in navigator) {
    try {
      await navigator.share({ title: now().name || "Life Lab", url: await url });
      return "shared";
    } catch (cause) {
      if (cause instanceof DOMException && cause.name === "AbortError") return "cancelled";
    }
  }
  return (await writeClipboard(url)) ? "copied" : "blocked";
}

export async function share() {
  const [link, { practice }] = [driver.ask({ type: "link" }), now()];
  const url = link.then(({ fragment }) => new URL(`#${fragment}`, location.href).href);
  const sending = send(url);
  try {
    const [text, { edition }] = [(await link).fragment, now().storage.provenance];
    // The address stands for the visitor's own board, and not for a lesson's.
    if (!practice) {
      await saveNow();
      setFragment(text);
      tieToBoard(text, edition);
    }
  } catch (cause) {
    if (!isRefusal(cause) || cause.code !== "limit") throw cause;
    return showNotice(cause.message, { label: "Download it", run: save });
  }
  const [{ leftOut }, outcome] = [await link, await sending];
  if (outcome === "cancelled") return;
  if (practice && outcome === "blocked")
    throw new Error("The browser blocked its clipboard. Use Save to keep this board as a file.");
  showNotice(
    `${SENT[outcome]} It holds the ${practice ? "practice board" : "board"} as it is now.${TOO_LONG[leftOut]}`,
    leftOut === "nothing"
      ? { label: "Copy embed code", run: copyEmbedCode }
      : { label: "Save it all as a file", run: save },
  );
}

export function followAddress() {
  addEventListener("hashchange", () => {
    stopReading();
    const fragment = linkInAddress();
    if (fragment) return attempt(() => openLink(fragment));
    if (now().storage.provenance.ownership !== "visiting") return undefined;
    driver.playing = false;
    return attempt(openOwnBoard);
  });
  // Once the board is edited the link is out of date, and a reload must not bring it back.
  driver.onReply.add(({ storage }) => {
    if (linkedEdition === undefined || storage.provenance.edition === linkedEdition) return;
    linkedEdition = undefined;
    if (linkInAddress() === tabMemory("link") || trouble.value) setFragment("");
    tabMemory("link", "");
  });
}
