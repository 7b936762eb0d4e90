// The drawer that tells all about one page.

import { fetchDetail, messageOf } from "./api.js";
import { byId, make } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @import { Choices, Detail, Row } from "./types" */

const dialog = byId("detail", HTMLDialogElement);
const facts = byId("facts", HTMLElement);
const viewer = new Viewer(byId("copy-viewer", HTMLElement), "The page's Markdown copy");

let latestRequest = 0;
let openFile = "";

byId("close-detail", HTMLButtonElement).onclick = () => dialog.close();

// The table may have been redrawn meanwhile, and with it the button that had the focus.
dialog.addEventListener("close", () => document.getElementsByName(`open ${openFile}`)[0]?.focus());

/**
 * @param {Row} row
 * @param {Choices} choices
 */
export async function openDetail(row, choices) {
  const request = ++latestRequest;
  openFile = row.file;
  byId("detail-title", HTMLElement).textContent = row.title ?? row.file;
  facts.replaceChildren();
  viewer.show(null, "Reading the page…");
  viewer.allowCopy(false);
  dialog.showModal();
  try {
    const detail = await fetchDetail(choices, row.file);
    if (request !== latestRequest) return;
    facts.replaceChildren(...factsOf(detail));
    viewer.show(detail.copy, detail.copy_error ?? "");
    viewer.allowCopy(true);
  } catch (error) {
    if (request === latestRequest) viewer.show(null, messageOf(error));
  }
}

/** @param {Detail} detail */
function factsOf({ page, chain, lock }) {
  const from = (/** @type {string | null} */ source) => source && `from ${source}`;
  const ifListed = (/** @type {string} */ text) => (page.listed ? text : null);
  const noCopy = page.listed ? "Markdown copies are off" : "the page is left out";
  /** @type {[name: string, value: string | null, aside?: string | null][]} */
  const rows = [
    ["Listed", `${page.listed ? "Yes" : "No"}. ${page.why}`, lock],
    ["File", page.file],
    ["URL", page.url],
    ["Depth", String(page.depth ?? "None, as no link leads to it"), chain.join(" → ")],
    [
      "Title",
      page.title ?? ifListed("None of its own, so its URL is shown"),
      from(page.title_source),
    ],
    ["Description", page.description ?? ifListed("None of its own"), from(page.description_source)],
    ["Section", page.section, from(page.section_source)],
    ["Index", page.index],
    ["Language", page.language],
    ["Version", page.version],
    ["Charset", page.charset, page.charset_source],
    ["Markdown", page.markdown ?? `Shown below but not written, as ${noCopy}`],
  ];
  return rows.flatMap(([name, value, aside]) =>
    value === null
      ? []
      : [make("dt", {}, name), make("dd", {}, value, " ", make("small", {}, aside ?? ""))],
  );
}
