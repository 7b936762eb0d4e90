// The drawer that tells all about one page, and follows each change.

import { byId, make } from "./dom.js";
import { PageForm } from "./page-form.js";
import { Viewer } from "./viewer.js";

/** @import { Session } from "./session.js" */
/** @import { Detail, Row, View } from "./types" */

const dialog = byId("detail", HTMLDialogElement);
const heading = byId("detail-title", HTMLElement);
const facts = byId("facts", HTMLElement);
const viewer = new Viewer(byId("copy-viewer", HTMLElement), "The page's Markdown copy");

export class Drawer {
  #session;
  #form;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#form = new PageForm(session);
    byId("close-detail", HTMLButtonElement).onclick = () => dialog.close();
    dialog.onclose = () => {
      if (!dialog.open) session.open = null;
    };
  }

  /** @param {Row} row */
  open(row) {
    heading.textContent = row.title ?? row.file;
    facts.replaceChildren();
    this.#form.clear(row.file);
    viewer.show(null, "Reading the page…");
    dialog.showModal();
    this.#session.open = row.file;
    this.#session.send();
  }

  outdate() {
    viewer.allowCopy(false);
  }

  /**
   * @param {View} view
   * @param {boolean} isRewound
   */
  show({ detail, site }, isRewound) {
    if (!dialog.open) return;
    if (!detail || !site) return viewer.show(null, "The site has no such page now.");
    heading.textContent = detail.page.title ?? heading.textContent;
    facts.replaceChildren(...factsOf(detail));
    this.#form.show(detail, site, isRewound);
    viewer.show(detail.copy, detail.copy_error ?? "");
    viewer.allowCopy(true);
  }
}

/** @param {Detail} detail */
function factsOf({ page, outcome, chain, lock }) {
  const from = (/** @type {string | null} */ source) => source && `from ${source}`;
  const ifListed = (/** @type {string} */ text) => (page.listed ? text : null);
  const noCopy = page.listed ? "Markdown copies are off" : "the page is not listed";
  const margin = ((page.margin ?? 0) / 10).toFixed(1);
  const role = page.role && `${page.role}, ahead of ${page.runner_up} by a margin of ${margin}`;
  /** @type {[name: string, value: string | null, aside?: string | null][]} */
  const rows = [
    ["Outcome", `${outcome}. ${page.why}`, lock],
    ["Role", role, page.role_reasons.join("; ")],
    ["File", page.file],
    ["Source", page.source, page.declared],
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
