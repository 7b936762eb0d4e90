// Holds the user's choices, asks the server what they give, and hands the answer to each part.

import { fetchOverview, fetchStart, messageOf } from "./api.js";
import { openDetail } from "./detail.js";
import { byId, download } from "./dom.js";
import { fillForm, onFormChange, readForm, showFieldNotes } from "./form.js";
import { count, number } from "./format.js";
import { allowIndexExport, showIndexes } from "./indexes.js";
import { showErrors, showWarnings } from "./notices.js";
import { PageTable } from "./table.js";
import { Ticks } from "./ticks.js";

/** @import { Choices, Overview, Site, Start } from "./types" */

const TYPING_PAUSE_MS = 250;

const main = byId("main", HTMLElement);
const downloadToml = byId("download-toml", HTMLButtonElement);
const undoTicks = byId("undo-ticks", HTMLButtonElement);
const ticks = new Ticks();
const table = new PageTable({
  isTicked: (row) => ticks.isTicked(row),
  tick: (row, listed) => {
    ticks.wish(row, listed);
    refresh();
  },
  open: (row) => shown && openDetail(row, shown.choices),
});

/**
 * The last choices that gave a site, which stays in view while a field is wrong.
 * @type {{ choices: Choices, site: Site } | null}
 */
let shown = null;
/** Choices last across a reload, but not into a preview that started with other settings. */
let storageKey = "";
let changes = 0;
let isAsking = false;
let timer = 0;

/** @param {number} delay */
function refresh(delay = 0) {
  changes += 1;
  showState("busy", "Reading the site…");
  clearTimeout(timer);
  timer = setTimeout(ask, delay);
}

/** One request is under way at a time, and an answer to choices that changed since is dropped. */
async function ask() {
  if (isAsking) return;
  isAsking = true;
  const asked = changes;
  const choices = { form: readForm(), marks: Object.fromEntries(ticks.marks) };
  remember(choices);
  /** @type {Overview} */
  const overview = await fetchOverview(choices).catch((error) => ({
    problems: [{ field: null, message: messageOf(error) }],
    site: null,
  }));
  isAsking = false;
  if (asked !== changes || (overview.site && ticks.insist(overview.site.pages))) refresh();
  else show(overview, choices);
}

/**
 * @param {Overview} overview
 * @param {Choices} choices
 */
function show(overview, choices) {
  const { problems, site } = overview;
  showFieldNotes(overview);
  showErrors(problems.filter(({ field }) => !field).map(({ message }) => message));
  undoTicks.hidden = ticks.marks.size === 0;
  if (!site) {
    showState("wrong", shown ? "Last good result" : "Nothing to show yet");
    if (!shown) document.getElementById(problems[0]?.field ?? "")?.focus();
    return;
  }
  shown = { choices, site };
  byId("site-dir", HTMLElement).textContent = site.dir;
  showWarnings(site);
  showIndexes(site);
  table.show(site.pages);
  const listed = site.pages.filter((row) => row.listed).length;
  showState("current", `${number(listed)} of ${count(site.pages.length, "page")} listed`);
}

/**
 * Only a current result can be taken away, so a download always matches the form.
 * @param {"busy" | "wrong" | "current"} state
 * @param {string} status
 */
function showState(state, status) {
  document.body.dataset.state = state;
  document.body.classList.toggle("has-site", shown !== null);
  main.ariaBusy = String(state === "busy");
  byId("status", HTMLElement).textContent = status;
  downloadToml.disabled = state !== "current";
  allowIndexExport(state === "current");
}

/** @param {Choices} choices */
function remember(choices) {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(choices));
  } catch {
    // Without storage, a reload merely starts over.
  }
}

/** @returns {Choices | null} */
function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Start} start */
function begin(start) {
  storageKey = start.settings_hash;
  const choices = remembered() ?? { form: start.form, marks: {} };
  fillForm(choices.form);
  ticks.marks = new Map(Object.entries(choices.marks));
  byId("config-path", HTMLElement).textContent = start.config_path;
  if (start.config_path !== "llms.toml") {
    byId("build-command", HTMLElement).append(` --config ${start.config_path}`);
  }
  onFormChange((isTyping) => refresh(isTyping ? TYPING_PAUSE_MS : 0));
  refresh();
}

downloadToml.onclick = () => shown && download("llms.toml", shown.site.toml);
undoTicks.onclick = () => {
  ticks.clear();
  byId("search", HTMLElement).focus();
  refresh();
};

fetchStart().then(begin, (error) => {
  showErrors([messageOf(error)]);
  showState("wrong", "Nothing to show yet");
});
