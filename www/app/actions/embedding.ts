// The HTML that puts the board, as it is now, into another page.
import { isRefusal } from "../../board/protocol.ts";
import { css } from "../../board/surfaces.ts";
import { driver, now } from "../state/board.ts";
import { closeDialog } from "../state/layout.ts";
import { showNotice } from "../state/messages.ts";
import { speed } from "../state/settings.ts";
import { writeClipboard } from "./clipboard.ts";

const LONGEST_PATTERN = 200_000;
const FRAME_MS = 1000 / 60;

async function patternText() {
  const text = await driver.ask({ type: "export", format: "rle", source: undefined }).catch((cause) => {
    if (!isRefusal(cause) || cause.code !== "limit") throw cause;
  });
  if (text && text.length <= LONGEST_PATTERN) return text;
  throw new Error(
    "This pattern is too large for embed code, whose limit is 200,000 characters. Save it as a file, and name that in the element’s src.",
  );
}

/** The browser writes it, so whatever a name or a comment holds stays text. */
async function embedCode() {
  const [{ look, colouring }, { generations, intervalMs }] = [now(), speed.peek()];
  const [script, board] = [document.createElement("script"), document.createElement("life-lab")];
  Object.assign(script, { type: "module", src: new URL("life-lab.js", location.href).href });
  board.setAttribute("theme", `${look.theme} ${look.dark ? "dark" : "light"}`);
  board.setAttribute(
    "speed",
    `${Math.min(1e12, Number(((generations * 1000) / (intervalMs || FRAME_MS)).toPrecision(3)))}`,
  );
  board.toggleAttribute("colourful", colouring === "colourful");
  board.toggleAttribute("autoplay", true);
  for (const [name, colour] of Object.entries(look.own ?? {}))
    if (colour !== undefined) board.style.setProperty(`--life-lab-${name}`, css(colour));
  board.textContent = `\n${await patternText()}`;
  return `${script.outerHTML}\n${board.outerHTML}\n`;
}

export async function copyEmbedCode() {
  const code = embedCode();
  const written = writeClipboard(code);
  await code;
  if (!(await written)) throw new Error("The browser blocked its clipboard. Use Save to keep this pattern as a file.");
  closeDialog();
  showNotice("Embed code copied. Paste it into the HTML of your page.");
}
