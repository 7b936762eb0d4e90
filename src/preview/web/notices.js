// Errors that belong to no field, and the warnings that `build` would print.

import { byId, make } from "./dom.js";
import { count, number } from "./format.js";

/** @import { Site, Warning } from "./types" */

const FILES_NAMED = 5;

/** @param {string[]} messages */
export function showErrors(messages) {
  const notices = messages.map((message) => make("p", { className: "notice error" }, message));
  byId("errors", HTMLElement).replaceChildren(...notices);
}

/** @param {Site} site */
export function showWarnings(site) {
  const host = byId("notices", HTMLElement);
  const items = site.warnings.map(warningItem);
  if (site.withheld_by) {
    const text = `Your settings have ${site.withheld_by} = true, so llmsgen build will not write this llms.txt.`;
    items.unshift(make("li", {}, text));
  }
  const details = make(
    "details",
    { className: "notice", open: host.querySelector("details")?.open ?? false },
    make(
      "summary",
      {},
      make("strong", {}, count(items.length, "warning")),
      make("span", {}, items[0]?.firstChild?.textContent ?? ""),
    ),
    make("ul", {}, ...items),
  );
  host.replaceChildren(...(items.length > 0 ? [details] : []));
}

/** @param {Warning} warning */
function warningItem({ message, files }) {
  const rest = files.length > FILES_NAMED ? ` and ${number(files.length - FILES_NAMED)} more` : "";
  return make("li", {}, message, make("small", {}, files.slice(0, FILES_NAMED).join(", ") + rest));
}
