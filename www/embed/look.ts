// An embedded board's colours: its theme attribute, and the CSS properties that stand in for the theme's.
import type { Look, OwnColours, Theme } from "../board/protocol.ts";
import { offscreen } from "../board/surfaces.ts";

const THEMES: Theme[] = ["lagoon", "ember", "orchid", "meadow", "ink"];
const SCHEMES = ["light", "dark"];

/** What a theme attribute such as "ember dark" says. */
export function readTheme(attribute: string | null) {
  const words: string[] = attribute?.toLowerCase().match(/\S+/g) ?? [];
  const isSound = words.every((word) => [...THEMES, ...SCHEMES].includes(word));
  return {
    theme: THEMES.find((theme) => words.includes(theme)),
    scheme: SCHEMES.find((scheme) => words.includes(scheme)),
    fault: isSound ? undefined : `The theme “${attribute}” should be ${THEMES.join(", ")}, or add light or dark.`,
  };
}

/** Any CSS colour as 0xRRGGBB, or nothing if it is clear. */
function numberOf(colour: string) {
  const context = offscreen();
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const pixel = new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0);
  return pixel & 0xff ? pixel >>> 8 : undefined;
}

/** The style sheet gives the probe the page's colours, so the browser has worked them out. */
function ownColours(probe: Element): OwnColours {
  const { backgroundColor, color, borderTopColor } = getComputedStyle(probe);
  return { background: numberOf(backgroundColor), cells: numberOf(color), trail: numberOf(borderTopColor) };
}

export function lookOf(element: Element, probe: Element, usual: Look): Look {
  const { theme = usual.theme, scheme } = readTheme(element.getAttribute("theme"));
  return { theme, dark: scheme ? scheme === "dark" : usual.dark, own: ownColours(probe) };
}
