// A search's findings so far, for the command and the page. docs/storage.md describes its JSON and CSV.

/**
 * @typedef {import("../../../pkg/lifelab.js").Report} Report
 * @typedef {import("../../../pkg/lifelab.js").Find} Find
 * @typedef {{ root: string, from: number, rule: string, symmetry: string }} Soups
 * @typedef {{ format: "lifelab-search", version: 1 } & Soups & Report} SavedSearch
 */

const MOST_SAMPLES = 5;
const MOST_LONG_LIVED = 5;

/** @param {string | number} field */
const quoted = (field) => (/[",\r\n]/.test(`${field}`) ? `"${`${field}`.replaceAll('"', '""')}"` : field);

/** A root that nobody else is likely to have searched. */
export function newRoot() {
  const letters = [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => (byte % 32).toString(32));
  return `${letters.join("")}_`;
}

export class Tally {
  soups = 0;
  died = 0;
  unsettled = 0;
  /** @type {Report["longLived"]} */
  longLived = [];
  /** @type {Map<string, Find>} */
  #finds = new Map();

  /** @param {Soups} which */
  constructor({ root, from, rule, symmetry }) {
    this.which = { root, from, rule, symmetry };
  }

  /** @param {SavedSearch | undefined} saved */
  static from(saved) {
    const isSound =
      saved?.format === "lifelab-search" &&
      saved.version === 1 &&
      [saved.root, saved.rule, saved.symmetry].every((text) => typeof text === "string") &&
      [saved.from, saved.soups, saved.died, saved.unsettled].every(Number.isSafeInteger) &&
      Array.isArray(saved.longLived) &&
      Array.isArray(saved.objects) &&
      saved.objects.every((find) => typeof find?.apgcode === "string" && Array.isArray(find.samples));
    if (!isSound) throw new Error("The saved search is damaged, or comes from a later version of Life Lab.");
    const tally = new Tally(saved);
    tally.add(saved);
    return tally;
  }

  /** The number of the first soup that is not counted yet. */
  get next() {
    return this.which.from + this.soups;
  }

  get kinds() {
    return this.#finds.size;
  }

  /** The most common kind first, as `search` has them. */
  get objects() {
    return [...this.#finds.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
  }

  /** @param {Report} report Of the soups from `next` on. */
  add({ soups, died, unsettled, longLived, objects }) {
    this.soups += soups;
    this.died += died;
    this.unsettled += unsettled;
    this.longLived = [...this.longLived, ...longLived]
      .sort((a, b) => b.generations - a.generations)
      .slice(0, MOST_LONG_LIVED);
    for (const find of objects) {
      const { count = 0, samples = [] } = this.#finds.get(find.apgcode) ?? {};
      this.#finds.set(find.apgcode, {
        ...find,
        count: count + find.count,
        samples: [...samples, ...find.samples].slice(0, MOST_SAMPLES),
      });
    }
  }

  /** @returns {SavedSearch} */
  toJSON() {
    const { soups, died, unsettled, longLived, objects } = this;
    return { format: "lifelab-search", version: 1, ...this.which, soups, died, unsettled, longLived, objects };
  }

  toCsv() {
    const { rule, symmetry } = this.which;
    const rows = this.objects.map(({ apgcode, name = "", count, samples }) =>
      [apgcode, name, count, this.soups, rule, symmetry, samples.join(" ")].map(quoted).join(),
    );
    return ["apgcode,name,count,soups,rule,symmetry,samples", ...rows, ""].join("\n");
  }
}
