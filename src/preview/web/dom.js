// Finding and making elements. A string given as a child is always text, never markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Replaces an element's children, and gives the focus back to the control of the same name.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  const focused = document.activeElement;
  const name = parent.contains(focused) ? focused?.getAttribute("name") : null;
  parent.replaceChildren(...children);
  const heir = name ? parent.querySelector(`[name="${CSS.escape(name)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Lets the arrow keys, Home and End move along a list, so that Tab need not pass every item.
 * @param {HTMLElement} list
 */
export function moveByArrows(list) {
  const itemOf = (/** @type {Event} */ { target }) =>
    [...list.children].find((item) => target instanceof Node && item.contains(target));
  list.addEventListener("focusin", (event) => setTabStop(list, itemOf(event)));
  list.addEventListener("keydown", (event) => {
    const item = itemOf(event);
    const next = {
      ArrowDown: item?.nextElementSibling,
      ArrowUp: item?.previousElementSibling,
      Home: list.firstElementChild,
      End: list.lastElementChild,
    }[event.key];
    if (!next) return;
    event.preventDefault();
    const controls = controlsIn(next);
    const isAlike = (/** @type {Element} */ { tagName }) =>
      tagName === document.activeElement?.tagName;
    (controls.find(isAlike) ?? controls[0])?.focus();
  });
}

/**
 * Makes one item of a list, by default the focused or else the first, the one that Tab reaches.
 * @param {HTMLElement} list
 * @param {Element} [item]
 */
export function setTabStop(list, item) {
  const stop = item ?? list.querySelector(":scope > :focus-within") ?? list.firstElementChild;
  for (const control of controlsIn(list)) control.tabIndex = stop?.contains(control) ? 0 : -1;
}

/** @param {Element} parent */
const controlsIn = (parent) =>
  [...parent.querySelectorAll("input, button")].filter((control) => control instanceof HTMLElement);

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // The browser reads the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
