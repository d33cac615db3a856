// Opens a soup on the board, with a find marked where it appears.
import { bringIn } from "../actions/opening.ts";
import { canvas, driver } from "../state/board.ts";
import { whileReading } from "../state/busy.ts";
import { panel } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { count } from "../wording.ts";
import type { Soups } from "./searcher.ts";
import { settingFor, soupOf, startThread } from "./threads.ts";

/** What the view has around the soup and the mark, and the largest that it makes a cell. */
const [ROOM, LARGEST_CELL] = [36, 28];

/** In CSS pixels. */
const LEAST_HEIGHT = 400;

async function sight(which: Soups, seed: string, apgcode: string, signal: AbortSignal) {
  const thread = startThread(await settingFor(which), signal);
  return thread.sight(seed, apgcode).finally(thread.end);
}

export async function openSoup(which: Soups, seed: string, find?: { apgcode: string; title: string }) {
  // On a phone, the panel and the selection's tools together would leave no board.
  if (canvas.clientHeight < LEAST_HEIGHT) panel.value = undefined;
  const seen =
    find && (await whileReading("Running the soup", (_, signal) => sight(which, seed, find.apgcode, signal)));
  const soup = await soupOf(seed, which);
  const comments = [`The ${which.symmetry} soup of the seed ${seed.replaceAll("[[", "[ [")}.`];
  if (find && seen && soup.bounds) {
    const [left, top] = [Number(soup.bounds.x), Number(soup.bounds.y)];
    const span = (from: number, length: number, start: number, side: bigint) =>
      Math.max(from + length, start + Number(side)) - Math.min(from, start) + ROOM;
    // The label has its usual size at the zoom that shows both.
    const zoom = Math.min(
      canvas.clientWidth / span(seen.x, seen.width, left, soup.bounds.width),
      canvas.clientHeight / span(seen.y, seen.height, top, soup.bounds.height),
      LARGEST_CELL,
    );
    const at = [seen.x + (seen.width - 1) / 2 - left, seen.y - 16 / zoom - top, zoom];
    comments.push(
      `${find.apgcode} is under the label at generation ${seen.generation}.`,
      `[[ LABEL ${at.map((number) => number.toFixed(2)).join(" ")} "${find.title}" STOP ${seen.generation} ]]`,
    );
  }
  Object.assign(soup, { name: `Soup ${seed}`, comments: comments.join("\n") });
  const text = soup.serialize("rle");
  soup.free();
  await bringIn([text], "open");
  if (!find || !seen) return;
  const { x, y, width, height, generation } = seen;
  await driver.run({
    type: "select",
    area: [BigInt(x), BigInt(y), BigInt(width), BigInt(height)],
  });
  showNotice(`${find.title}: in the frame at generation ${count(generation)}.`, {
    label: "Go there",
    run: () => driver.run({ type: "goTo", text: `${generation}` }),
  });
}
