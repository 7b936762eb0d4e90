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
 * Replaces a list's items. The focus goes back to the control of the same name or, if that is
 * gone, to the item that took its place.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
export function redraw(parent, children) {
  const focused = document.activeElement;
  const position = [...parent.children].findIndex((item) => item.contains(focused));
  parent.replaceChildren(...children);
  const successor = children[position] ?? children.at(-1);
  if (position >= 0 && successor) {
    const name = focused?.getAttribute("name");
    const namesake = controlsIn(parent).find((control) => control.getAttribute("name") === name);
    (namesake ?? controlsIn(successor)[0])?.focus({ preventScroll: true });
  }
  setTabStop(parent);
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
function setTabStop(list, item) {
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
