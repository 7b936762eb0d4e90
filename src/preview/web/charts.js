// The picture of the site: bars by depth, by section and by reason. Each bar filters the table.

import { byId, make, moveByArrows, syncList } from "./dom.js";
import { capitalized, nestedIn, number } from "./format.js";

/** @import { Group, Row } from "./types" */

/**
 * @typedef {object} Chart
 * @property {HTMLElement} list
 * @property {(row: Row) => string | null} labelOf the bar that a page counts towards, if any
 * @property {(a: Row[], b: Row[]) => number} order
 * @property {string} absence
 */

/**
 * @typedef {object} Bar
 * @property {string} label
 * @property {Row[]} members
 * @property {number} most the pages that fill its track
 * @property {boolean} isChosen
 */

/** @type {Chart["order"]} */
const largestFirst = (a, b) => b.length - a.length;
const depthOf = (/** @type {Row[]} */ rows) => rows[0]?.depth ?? Number.MAX_SAFE_INTEGER;

/** @type {Chart[]} */
const CHARTS = [
  {
    list: byId("by-depth", HTMLElement),
    labelOf: ({ depth }) => (depth === null ? "No link to it" : `Depth ${depth}`),
    order: (a, b) => depthOf(a) - depthOf(b),
    absence: "The site has no pages.",
  },
  {
    list: byId("by-section", HTMLElement),
    // Nested indexes hold hundreds of sections, so each counts under its outermost folder.
    labelOf: (row) => nestedIn(row).replace(/\/.*/, "/") || row.section,
    order: largestFirst,
    absence: "No page is listed.",
  },
  {
    list: byId("by-reason", HTMLElement),
    labelOf: ({ reason }) => reason && capitalized(reason),
    order: largestFirst,
    absence: "Every page is listed.",
  },
];

for (const { list } of CHARTS) moveByArrows(list);

/**
 * @param {Row[]} rows
 * @param {Group | null} chosen
 * @param {(group: Group | null) => void} choose
 */
export function showCharts(rows, chosen, choose) {
  for (const { list, labelOf, order, absence } of CHARTS) {
    const groups = [...Map.groupBy(rows, labelOf)]
      .flatMap(([label, members]) => (label === null ? [] : [{ label, members }]))
      .sort((a, b) => order(a.members, b.members));
    const most = groups.reduce((most, { members }) => Math.max(most, members.length), 1);
    const bars = groups.map(({ label, members }) => {
      const isChosen = chosen?.name === label && members.every(chosen.holds);
      return { label, members, most, isChosen };
    });
    /** @param {string} label */
    const create = (label) => {
      const button = make("button", { type: "button", name: label });
      /** @param {Bar} bar */
      const update = (bar) => {
        drawBar(button, bar);
        button.ariaPressed = String(bar.isChosen);
        button.onclick = () =>
          choose(bar.isChosen ? null : { name: label, holds: (row) => labelOf(row) === label });
      };
      return { element: make("li", {}, button), update };
    };
    list.dataset.absence = absence;
    syncList(list, bars, ({ label }) => label, create);
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {Bar} bar
 */
function drawBar(button, { label, members, most }) {
  const listed = members.filter((row) => row.listed).length;
  const parts = Object.entries({ in: listed, out: members.length - listed }).filter(
    ([, pages]) => pages > 0,
  );
  const fills = parts.map(([className, pages]) => {
    const fill = make("i", { className });
    fill.style.width = `${(100 * pages) / most}%`;
    return fill;
  });
  const counts = parts.map(
    ([kind, pages]) => `${number(pages)} ${kind === "in" ? "" : "not "}listed`,
  );
  const title = `${label}: ${counts.join(", ")}`;
  button.title = button.ariaLabel = title;
  button.replaceChildren(
    make("span", { className: "label" }, label),
    make("span", { className: "track" }, ...fills),
    make("span", { className: "figure" }, number(members.length)),
  );
}
