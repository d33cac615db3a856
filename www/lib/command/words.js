// Numbers and lists of objects, for people.
import { meaningOf } from "../search/words.js";

/** @param {number | bigint} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number | bigint} number @param {string} thing */
export const counted = (number, thing) => `${count(number)} ${thing}${Number(number) === 1 ? "" : "s"}`;

/** A line for each kind. @param {{ apgcode: string, name?: string, count: number, kind?: string, samples?: string[] }[]} objects */
export function objectLines(objects) {
  const rows = objects.map(({ apgcode, name, kind, samples: [seed] = [], count: number }) => {
    const nameless = kind === "unknown" ? "Unsettled area" : apgcode ? meaningOf(apgcode).words : `Unnamed ${kind}`;
    return { number: count(number), name: name ?? nameless, rest: [seed, apgcode].filter(Boolean).join("  ") };
  });
  const widest = (/** @type {"number" | "name"} */ key) =>
    rows.reduce((most, row) => Math.max(most, row[key].length), 0);
  const [digits, letters] = [widest("number"), widest("name")];
  return rows.map(({ number, name, rest }) => `${number.padStart(digits)}  ${name.padEnd(letters)}  ${rest}`.trimEnd());
}
