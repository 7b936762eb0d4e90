// The table of all pages. Only a hundred rows are in the document, however large the site.

import { showCharts } from "./charts.js";
import { byId, make, moveByArrows, syncList } from "./dom.js";
import { capitalized, count, nestedIn, number } from "./format.js";

/** @import { Session } from "./session.js" */
/** @import { Group, Row } from "./types" */

const ROWS_AT_ONCE = 100;

/** @type {Record<string, (row: Row) => boolean>} */
const FILTERS = {
  in: (row) => row.listed,
  out: (row) => row.outcome === "Left out",
  held: (row) => row.outcome === "Held back",
  unsure: (row) => row.doubt !== null,
  marked: (row) => row.is_by_hand,
};

export class PageTable {
  /** @type {Map<string, Row>} by file: the unsure first, and then the shallowest */
  #rows = new Map();
  /** @type {string[]} the files that matched when the filter was last applied */
  #found = [];
  /** @type {Group | null} */
  #group = null;
  #first = 0;
  #createRow;
  #body = byId("rows", HTMLElement);
  #search = byId("search", HTMLInputElement);
  #outcome = byId("outcome", HTMLSelectElement);
  #clearGroup = byId("clear-group", HTMLButtonElement);
  #previous = byId("previous", HTMLButtonElement);
  #next = byId("next", HTMLButtonElement);

  /**
   * @param {Session} session
   * @param {(row: Row) => void} open
   */
  constructor(session, open) {
    this.#createRow = (/** @type {string} */ file) => tableRow(file, session, open);
    this.#search.oninput = () => this.#filter();
    this.#outcome.onchange = () => this.#filter();
    this.#previous.onclick = () => this.#turnTo(this.#first - ROWS_AT_ONCE);
    this.#next.onclick = () => this.#turnTo(this.#first + ROWS_AT_ONCE);
    this.#clearGroup.onclick = () => {
      this.#choose(null);
      this.#search.focus();
    };
    moveByArrows(this.#body);
  }

  /**
   * With `keepsPlaces`, no row comes or goes, though it may no longer match: the user is at work
   * on them.
   * @param {Row[]} rows
   * @param {boolean} keepsPlaces
   */
  show(rows, keepsPlaces) {
    // The library tells no title of a held-back page, but its row should not change under a tick.
    const titleOf = (/** @type {Row} */ row) =>
      row.title ?? (row.outcome === "Held back" ? this.#rows.get(row.file)?.title : null) ?? null;
    const depthOf = (/** @type {Row} */ row) => row.depth ?? Number.MAX_SAFE_INTEGER;
    const sorted = rows.toSorted(
      (a, b) => Number(!a.doubt) - Number(!b.doubt) || depthOf(a) - depthOf(b),
    );
    this.#rows = new Map(sorted.map((row) => [row.file, { ...row, title: titleOf(row) }]));
    if (!keepsPlaces) {
      this.#found = this.#matches();
      showUnsure(rows.filter((row) => row.doubt).length);
    }
    this.#drawCharts();
    this.#draw();
  }

  /** @param {Group | null} group */
  #choose(group) {
    this.#group = group;
    this.#clearGroup.hidden = !group;
    this.#clearGroup.textContent = `${group?.name} ✕`;
    this.#clearGroup.ariaLabel = `Stop showing only: ${group?.name}`;
    this.#drawCharts();
    this.#filter();
  }

  #drawCharts() {
    showCharts([...this.#rows.values()], this.#group, (chosen) => {
      this.#choose(chosen);
      // On a narrow screen the table is far below the charts.
      if (chosen) byId("pages", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  }

  #filter() {
    this.#found = this.#matches();
    this.#turnTo(0);
  }

  /** @param {number} first */
  #turnTo(first) {
    this.#first = first;
    this.#draw();
    byId("table-scroll", HTMLElement).scrollTop = 0;
  }

  #matches() {
    const words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const passesFilter = FILTERS[this.#outcome.value] ?? (() => true);
    const hasWords = (/** @type {Row} */ row) => {
      const text = [row.title, row.file, row.source, row.section, row.reason, row.role]
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return [...this.#rows.values()]
      .filter((row) => passesFilter(row) && (this.#group?.holds(row) ?? true) && hasWords(row))
      .map((row) => row.file);
  }

  #draw() {
    const matches = this.#found.flatMap((file) => this.#rows.get(file) ?? []);
    const lastStart = Math.floor((matches.length - 1) / ROWS_AT_ONCE) * ROWS_AT_ONCE;
    this.#first = Math.max(0, Math.min(this.#first, lastStart));
    const shown = matches.slice(this.#first, this.#first + ROWS_AT_ONCE);
    const end = this.#first + shown.length;
    syncList(this.#body, shown, ({ file }) => file, this.#createRow);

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

/** @param {number} pages */
function showUnsure(pages) {
  const note = byId("unsure", HTMLElement);
  note.hidden = pages === 0;
  note.textContent = `llmsgen is unsure of ${count(pages, "page")}, shown first. Check the ticks there.`;
}

/**
 * As "Document, or list: a menu names it".
 * @param {Row} row
 */
function roleOf({ role, doubt, role_reason }) {
  const named = role && capitalized(doubt ? `${role}, or ${doubt}` : role);
  return [named, role_reason].filter(Boolean).join(": ");
}

/**
 * Its first cell holds a box, or a padlock where a box could do nothing.
 * @param {string} file
 * @param {Session} session
 * @param {(row: Row) => void} open
 */
function tableRow(file, session, open) {
  const box = make("input", { type: "checkbox", name: `tick ${file}` });
  box.onchange = () => session.edit({ set: "page_listed", file, on: box.checked });
  const lock = make("span", { className: "lock", role: "img" });
  const [title, path] = [make("span", { className: "title" }), make("small")];
  const name = make("button", { type: "button", name: `open ${file}`, title: file }, title, path);
  const tick = make("td", { className: "tick" });
  const depth = make("td", { className: "depth" });
  const section = make("td", { className: "section" });
  const outcome = make("td", { className: "outcome" });
  const element = make("tr", {}, tick, make("td", {}, name), depth, section, outcome);
  let drawn = "";
  /** @param {Row} row */
  const update = (row) => {
    box.checked = row.listed;
    const state = JSON.stringify(row);
    if (state === drawn) return;
    drawn = state;
    element.className = row.listed ? "in" : "out";
    box.ariaLabel = `List ${row.title ?? file}`;
    lock.title = lock.ariaLabel = `A tick cannot list this page. ${row.why} ${row.lock}`;
    const control = row.lock ? lock : box;
    if (tick.firstChild !== control) tick.replaceChildren(control);
    name.onclick = () => open(row);
    title.textContent = row.title ?? file;
    name.title = row.source ? `${file}, from ${row.source}` : file;
    path.textContent = row.title === null ? "" : file;
    depth.textContent = String(row.depth ?? "–");
    section.replaceChildren(row.section ?? "–", make("small", {}, nestedIn(row)));
    const status = row.listed && row.is_kept ? "Kept" : row.outcome;
    outcome.title = `${row.why}\n${roleOf(row)}`.trim();
    outcome.replaceChildren(
      row.doubt
        ? make("span", { className: "badge unsure" }, "Unsure")
        : make("span", { className: "badge" }, status),
      make("small", {}, row.listed || row.doubt ? roleOf(row) : row.why),
    );
  };
  return { element, update };
}
