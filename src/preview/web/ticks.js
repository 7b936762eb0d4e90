// Turns ticks into the fewest marks: a page is named in llms.toml only if it has to be.

/** @import { Mark, Row } from "./types" */

export class Ticks {
  /** @type {Map<string, Mark>} */
  marks = new Map();
  /**
   * By file, what was asked for and the server has not yet answered.
   * @type {Map<string, boolean>}
   */
  #wishes = new Map();

  /**
   * A mark that stands against the wish is only lifted, as that is usually enough.
   * @param {Row} row
   * @param {boolean} listed
   */
  wish(row, listed) {
    const mark = this.marks.get(row.file) ?? row.mark;
    this.marks.set(row.file, mark === markFor(!listed) ? "none" : markFor(listed));
    this.#wishes.set(row.file, listed);
  }

  /** @param {Row} row */
  isTicked(row) {
    return this.#wishes.get(row.file) ?? row.listed;
  }

  /**
   * Marks the pages for which lifting a mark was not enough.
   * @param {Row[]} rows
   * @returns {boolean} whether the server must be asked again
   */
  insist(rows) {
    const unmet = rows.filter(
      (row) => this.isTicked(row) !== row.listed && row.mark === "none" && !row.lock,
    );
    for (const row of unmet) this.marks.set(row.file, markFor(!row.listed));
    if (unmet.length === 0) this.#wishes.clear();
    return unmet.length > 0;
  }

  clear() {
    this.marks.clear();
    this.#wishes.clear();
  }
}

/** @type {(listed: boolean) => Mark} */
const markFor = (listed) => (listed ? "keep" : "exclude");
