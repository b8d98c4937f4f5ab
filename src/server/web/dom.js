// Builds elements, and brings the page in line with them. Text only ever enters as text nodes.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "rect", "text"]);
const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "onkeydown", "onchange", "oncancel"]);

/**
 * @param {string} selector A tag with its classes, as in `button.primary`.
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {Element}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (typeof value === "boolean" && name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

/** @param {Element} parent @param {Child} child */
function append(parent, child) {
  if (Array.isArray(child)) for (const item of child) append(parent, item);
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}

/**
 * Elements that are still wanted stay, so focus, scrolling and half-typed input survive.
 * One whose `data-key` differs is never reused for another.
 * @param {Element} shown @param {Element} wanted
 */
export function patchChildren(shown, wanted) {
  const children = [...wanted.childNodes];
  for (const [at, child] of children.entries()) {
    const match = [...shown.childNodes].slice(at).find((old) => kind(old) === kind(child));
    if (!match) {
      shown.insertBefore(child, shown.childNodes[at] ?? null);
      continue;
    }
    while (shown.childNodes[at] !== match) shown.childNodes[at].remove();
    if (match instanceof Element && child instanceof Element) patch(match, child);
    else if (match.nodeValue !== child.nodeValue) match.nodeValue = child.nodeValue;
  }
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
}

/** @param {Node} node */
function kind(node) {
  return node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`
    : "";
}

/** @param {Element} shown @param {Element} wanted */
function patch(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    // Whether a dialog or a fold is open is its reader's doing.
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Reflect.set(shown, handler, Reflect.get(wanted, handler));
  patchChildren(shown, wanted);
}

/** @template T @param {number} count @param {(at: number) => T} make @returns {T[]} */
export function times(count, make) {
  return Array.from({ length: count }, (_, at) => make(at));
}
