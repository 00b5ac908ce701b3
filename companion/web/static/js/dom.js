// Describes elements, and brings the document into line with them. Strings only ever become text, never markup.

const SVG_TAGS = new Set(["svg", "g", "path", "polygon", "circle", "rect", "text"]);

/** @type {WeakMap<Node, Described>} */
const descriptions = new WeakMap();

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** `h("button.big", {onclick}, "Go")`. A `key` names an element that must not be taken for its neighbour.
 * @param {string} selector @param {...(Child | Attributes)} rest @returns {Described} */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const { key = selector, ...given } = /** @type {Attributes} */ (rest[0]?.constructor === Object ? rest.shift() : {});
  const attributes = { ...given, class: [classes, given.class].flat().filter(Boolean).join(" ") || null };
  return Object.assign(Object.create(null), { tag, key, attributes, children: shown(rest) });
}

/** @param {unknown[]} children */
function shown(children) {
  return /** @type {Described["children"]} */ (children.flat(Infinity).filter((child) => child || child === 0));
}

/** Elements are kept where they can be, so that focus, typing and scrolling outlast each change.
 * @param {Node} parent @param {Child[]} children */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = shown(children).map((child) => {
    const { key, tag } = typeof child === "object" ? child : {};
    const place = spare.findIndex((node) => descriptions.get(node)?.key === key && descriptions.get(node)?.tag === tag);
    return updated(place < 0 ? created(tag) : spare.splice(place, 1)[0], child);
  });
  for (const node of spare) node.remove();
  for (const [place, node] of nodes.entries()) {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  }
}

/** @param {string} [tag] */
function created(tag) {
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/** @param {Node} node @param {Described | string | number} child */
function updated(node, child) {
  if (typeof child !== "object") {
    if (node.nodeValue !== String(child)) node.nodeValue = String(child);
    return node;
  }
  const before = descriptions.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...child.attributes })) {
    if (before[name] !== child.attributes[name])
      set(/** @type {HTMLInputElement} */ (node), name, child.attributes[name]);
  }
  descriptions.set(node, child);
  patch(node, child.children);
  return node;
}

/** @param {HTMLInputElement} node @param {string} name @param {unknown} value */
function set(node, name, value) {
  const [text, aria] = [String(value ?? ""), name.startsWith("aria-")];
  if (name.startsWith("on")) Object.assign(node, { [name]: value });
  else if (name.startsWith("--")) node.style.setProperty(name, text);
  else if (name === "value")
    Object.assign(node, node.value !== text && { value: text }); // or the caret would jump
  else if (value === null || value === undefined || (value === false && !aria)) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !aria ? "" : text);
}
