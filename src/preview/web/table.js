// The table of all pages. Only a hundred rows are in the document, however large the site.

import { showCharts } from "./charts.js";
import { byId, make, moveByArrows, redraw } from "./dom.js";
import { capitalized, count, nestedIn, number } from "./format.js";

/** @import { Group, Row } from "./types" */

/**
 * @typedef {object} Actions
 * @property {(row: Row) => boolean} isTicked
 * @property {(row: Row, listed: boolean) => void} tick
 * @property {(row: Row) => void} open
 */

const ROWS_AT_ONCE = 100;

/** @type {Record<string, (row: Row) => boolean>} */
const FATES = {
  in: (row) => row.listed,
  out: (row) => !row.listed,
  marked: (row) => row.mark !== "none",
};

export class PageTable {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Group | null} */
  #group = null;
  #first = 0;
  #actions;
  #body = byId("rows", HTMLElement);
  #search = byId("search", HTMLInputElement);
  #fate = byId("fate", HTMLSelectElement);
  #clearGroup = byId("clear-group", HTMLButtonElement);
  #previous = byId("previous", HTMLButtonElement);
  #next = byId("next", HTMLButtonElement);

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#search.oninput = () => this.#turnTo(0);
    this.#fate.onchange = () => this.#turnTo(0);
    this.#previous.onclick = () => this.#turnTo(this.#first - ROWS_AT_ONCE);
    this.#next.onclick = () => this.#turnTo(this.#first + ROWS_AT_ONCE);
    this.#clearGroup.onclick = () => {
      this.#choose(null);
      this.#search.focus();
    };
    moveByArrows(this.#body);
  }

  /** @param {Row[]} rows */
  show(rows) {
    // The library tells no title of an excluded page, but its row should not change under a tick.
    const titles = new Map(this.#rows.map((row) => [row.file, row.title]));
    const titleOf = (/** @type {Row} */ row) =>
      row.title ?? (row.mark === "exclude" ? titles.get(row.file) : null) ?? null;
    const depthOf = (/** @type {Row} */ row) => row.depth ?? Number.MAX_SAFE_INTEGER;
    this.#rows = rows
      .map((row) => ({ ...row, title: titleOf(row) }))
      .sort((a, b) => depthOf(a) - depthOf(b));
    this.#choose(this.#group, this.#first);
  }

  /**
   * @param {Group | null} group
   * @param {number} first
   */
  #choose(group, first = 0) {
    const isSameView = group === this.#group && first === this.#first;
    this.#group = group;
    this.#clearGroup.hidden = !group;
    this.#clearGroup.textContent = `${group?.name} ✕`;
    this.#clearGroup.ariaLabel = `Stop showing only: ${group?.name}`;
    showCharts(this.#rows, group, (chosen) => {
      this.#choose(chosen);
      // On a narrow screen the table is far below the charts.
      if (chosen) byId("pages", HTMLElement).scrollIntoView({ block: "nearest" });
    });
    if (isSameView) this.#draw();
    else this.#turnTo(first);
  }

  /** @param {number} first */
  #turnTo(first) {
    this.#first = first;
    this.#draw();
    byId("table-scroll", HTMLElement).scrollTop = 0;
  }

  #matches() {
    const words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const hasFate = FATES[this.#fate.value] ?? (() => true);
    const hasWords = (/** @type {Row} */ row) => {
      const text = [row.title, row.file, row.section, row.reason].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return this.#rows.filter(
      (row) => hasFate(row) && (this.#group?.holds(row) ?? true) && hasWords(row),
    );
  }

  #draw() {
    const matches = this.#matches();
    const lastStart = Math.floor((matches.length - 1) / ROWS_AT_ONCE) * ROWS_AT_ONCE;
    this.#first = Math.max(0, Math.min(this.#first, lastStart));
    const shown = matches.slice(this.#first, this.#first + ROWS_AT_ONCE);
    const end = this.#first + shown.length;
    redraw(
      this.#body,
      shown.map((row) => tableRow(row, this.#actions)),
    );

    const isPaged = matches.length > ROWS_AT_ONCE;
    const range = isPaged ? `${number(this.#first + 1)}–${number(end)} of ` : "";
    byId("row-count", HTMLElement).textContent = range + count(matches.length, "page");
    byId("no-rows", HTMLElement).hidden = matches.length > 0;
    this.#previous.hidden = !isPaged;
    this.#next.hidden = !isPaged;
    // A truly disabled button would drop the keyboard's focus.
    this.#previous.ariaDisabled = String(this.#first === 0);
    this.#next.ariaDisabled = String(end === matches.length);
  }
}

/**
 * @param {Row} row
 * @param {Actions} actions
 */
function tableRow(row, actions) {
  const name = make(
    "button",
    { type: "button", name: `open ${row.file}`, title: row.file, onclick: () => actions.open(row) },
    make("span", { className: "title" }, row.title ?? row.file),
    make("small", {}, row.title === null ? "" : row.file),
  );
  const status = row.reason ? capitalized(row.reason) : row.mark === "keep" ? "Kept" : "Listed";
  return make(
    "tr",
    { className: row.listed ? "in" : "out" },
    make("td", { className: "tick" }, tickBox(row, actions)),
    make("td", {}, name),
    make("td", { className: "depth" }, String(row.depth ?? "–")),
    make("td", { className: "section" }, row.section ?? "–", make("small", {}, nestedIn(row))),
    make(
      "td",
      { className: "fate", title: row.why },
      make("span", { className: "badge" }, status),
      make("small", {}, row.listed ? "" : row.why),
    ),
  );
}

/**
 * A box, or a padlock where a box could do nothing.
 * @param {Row} row
 * @param {Actions} actions
 */
function tickBox(row, actions) {
  if (row.lock) {
    const title = `A tick cannot list this page. ${row.why} ${row.lock}`;
    return make("span", { className: "lock", role: "img", title, ariaLabel: title });
  }
  const box = make("input", {
    type: "checkbox",
    name: `tick ${row.file}`,
    checked: actions.isTicked(row),
    ariaLabel: `List ${row.title ?? row.file}`,
  });
  box.onchange = () => actions.tick(row, box.checked);
  return box;
}
