// Building elements. A string is always a text node, never markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);

/** `h("a.button", {href, onclick}, "text", child)`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag || "div"), classes, rest);
}

/** The same for SVG. */
export function s(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS(SVG, tag), classes, rest);
}

/** Replace an element's children. Lists are flattened, and whatever is falsy is left out. */
export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter(Boolean);
  const fragment = document.createDocumentFragment();
  for (const child of kept) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** The element that has taken the place of one with this `data-key`, after a redrawing. */
export function keyed(key, within = document) {
  return key ? within.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
}

/** Like `fill`, and the focus stays on the element with the same `data-key`, or near it. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, children);
  const heir = key && (keyed(key, element) ?? element.querySelector('[tabindex="0"], button'));
  if (heir) heir.focus({ preventScroll: true });
  return element;
}

/** A link only for http and https. Any other address is shown as text. */
export function outside(address, label = address) {
  if (!/^https?:\/\//i.test(address)) return h("span", label);
  return h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, label);
}

/** The parts of a line, with dots between them. Whatever is falsy is left out. */
export function dotted(...parts) {
  return parts.filter(Boolean).flatMap((part, at) => (at ? [" · ", part] : [part]));
}

/** Say something to a screen reader. */
export function announce(text) {
  fill(document.getElementById("announcer"), text);
}

export function debounced(action, milliseconds = 200) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...args);
  };
}

let ids = 0;
export const newId = () => `id${++ids}`;

function dress(element, classes, rest) {
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (name === "style") Object.assign(element.style, value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}
