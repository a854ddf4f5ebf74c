// Finding, making and moving elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A picture from a library. The page says the same in words, so screen readers skip it.
 * @param {string} svg
 */
export function picture(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.setAttribute("aria-hidden", "true");
  root.classList.add("picture");
  return document.adoptNode(root);
}

/**
 * How long a motion lasts for this player.
 * @param {number} milliseconds
 */
export function motion(milliseconds) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
}

/** @typedef {[right: number, down: number]} Way */

/** @type {Record<string, Way | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Gives the game the arrow keys, wherever no field or list needs them.
 * @param {(way: Way, event: KeyboardEvent) => void} act
 */
export function onArrow(act) {
  addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    const isTaken = document.activeElement?.closest("input, select, textarea, ol");
    if (!way || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(way, event);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {(field: (name: string) => string) => void} act
 */
export function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    act((name) => String(data.get(name) ?? ""));
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string | boolean>} values
 */
export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const key = typeof value === "boolean" ? "checked" : "value";
    Object.assign(form.elements.namedItem(name) ?? {}, { [key]: value });
  }
}
