// What a command is, and the options that several share.

/**
 * @typedef {{ about: string, value?: string, short?: string }} Option One with no `value` is a flag.
 * @typedef {Record<string, string | undefined>} Given
 * @typedef {object} Command
 * @property {string} usage
 * @property {string} about Its first line is also in the list of commands.
 * @property {number} files The most that it takes. If it takes any, it needs one.
 * @property {Record<string, Option>} options
 * @property {(given: Given, files: string[]) => Promise<void>} run
 */

/** A mistake in the command line itself. */
export class Misuse extends Error {}

export const RULES = { value: "DIR", about: "A folder of .rule files." };
export const JSON_FLAG = { about: "Print JSON, for programs." };
export const GENERATIONS = { value: "N", short: "g", about: "Run this many generations first." };

/** A whole number, written as 1000, 1,000, 1e9 or 2^40. @param {Given} given @param {string} name */
export function wholeOption(given, name) {
  const text = given[name];
  if (text === undefined) return undefined;
  const [, digits, sign, power = "0"] = /^(\d+|\d{1,3}(?:[,_]\d{3})+)(?:([e^])(\d\d?))?$/.exec(text) ?? [];
  if (!digits) throw new Misuse(`--${name} needs a whole number, such as 1000, 1e9 or 2^40, and “${text}” is none.`);
  const base = BigInt(digits.replace(/\D/g, ""));
  return sign === "^" ? base ** BigInt(power) : base * 10n ** BigInt(power);
}

/** @param {Given} given @param {string} name @param {number} least */
export function numberOption(given, name, least, most = Number.MAX_SAFE_INTEGER) {
  const value = wholeOption(given, name);
  if (value === undefined) return undefined;
  if (value < least || value > most) throw new Misuse(`--${name} must be from ${least} to ${most}.`);
  return Number(value);
}
