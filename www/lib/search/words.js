// A search's findings in plain words.

/** @typedef {"still life" | "oscillator" | "spaceship" | "growth" | "unsettled"} FindKind */

/** @type {Record<string, string>} */
const UNSETTLED = {
  PATHOLOGICAL: "Soup that never settled",
  zz_REPLICATOR: "Soup that grew slowly",
  zz_LINEAR: "Soup that grew steadily",
  zz_EXPLOSIVE: "Soup that exploded",
  zz_QUADRATIC: "Soup that filled space",
};

/** What an apgcode's first letters say. @param {string} apgcode @returns {{ kind: FindKind, words: string }} */
export function meaningOf(apgcode) {
  const [, letter, number] = /^(?:x|ov_|y)([spql])(\d+)/.exec(apgcode) ?? [];
  if (letter === "s") return { kind: "still life", words: `Still life of ${number} cell${number === "1" ? "" : "s"}` };
  if (letter === "p") return { kind: "oscillator", words: `Oscillator, period ${number}` };
  if (letter === "q") return { kind: "spaceship", words: `Spaceship, period ${number}` };
  if (letter === "l") return { kind: "growth", words: "Gun or puffer" };
  return { kind: "unsettled", words: UNSETTLED[apgcode] ?? "Soup that never settled" };
}

/** @param {number} part @param {number} all */
function percent(part, all) {
  if (part === all) return "all";
  const rounded = Math.round((100 * part) / all);
  return rounded === 0 ? "under 1%" : rounded === 100 ? "over 99%" : `${rounded}%`;
}

/** How the soups ended, and what they left that moves. @param {import("./tally.js").Report} report */
export function verdictOn({ soups, died, unsettled, objects }) {
  if (soups === 0) return "";
  /** @param {string[]} codes */
  const soupsWith = (...codes) =>
    objects.reduce((sum, find) => sum + (codes.includes(find.apgcode) ? find.count : 0), 0);
  const [exploded, restless] = [soupsWith("zz_EXPLOSIVE", "zz_QUADRATIC"), soupsWith("PATHOLOGICAL")];
  const fates = [
    { verb: "settle", count: soups - died - unsettled },
    { verb: "die out", count: died },
    { verb: "explode", count: exploded },
    { verb: "keep churning", count: restless },
    { verb: "keep growing", count: unsettled - exploded - restless },
  ].filter(({ count }) => count > 0);
  const shares = fates
    .sort((a, b) => b.count - a.count)
    .map(({ verb, count }, place) => {
      const share = percent(count, soups);
      return place > 0 ? `${share} ${verb}` : `${share} ${share === "all" ? "" : "of "}soups ${verb}`;
    });
  const sentence = new Intl.ListFormat("en-GB").format(shares);

  const kinds = ["spaceship", "oscillator"].map((kind) => {
    const number = objects.filter(({ apgcode }) => meaningOf(apgcode).kind === kind).length;
    return number === 0 ? `no ${kind}s` : `${number.toLocaleString("en")} kind${number === 1 ? "" : "s"} of ${kind}`;
  });
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}. Found: ${kinds.join(" and ")}.`;
}
