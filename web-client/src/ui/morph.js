// Redraws in place, so that the focus stays, a bar slides to its new length and an animation does not
// start again.

/**
 * For nodes that hold more than their markup.
 * @typedef {object} Keeper
 * @property {(node: ChildNode, index: number) => unknown} keyOf Tells a node from its siblings.
 * @property {(old: Element, fresh: Element) => () => void} carry Called before `old` is changed, and
 *   its result afterwards.
 */

/**
 * Makes `old` like `fresh`, whose nodes it may take. Listeners are not copied.
 * @param {ChildNode} old
 * @param {ChildNode} fresh Of the same `nodeName`.
 * @param {Keeper} [keeper]
 */
export function morph(old, fresh, keeper) {
  if (old === fresh) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const finish = keeper?.carry(old, fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids setting this one as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  morphChildren(old, [...fresh.childNodes], keeper);
  finish?.();
}

/** @param {Element} parent @param {(ChildNode | false | null)[]} children @param {Keeper} [keeper] */
export function morphChildren(parent, children, keeper) {
  /** @type {Keeper["keyOf"]} */
  const keyOf = keeper?.keyOf ?? ((_, index) => index);
  const olds = new Map([...parent.childNodes].map((old, index) => [keyOf(old, index), old]));
  const wanted = children
    .filter((child) => child !== false && child !== null)
    .map((fresh, index) => {
      const key = keyOf(fresh, index);
      const old = olds.get(key);
      // What is painted on a canvas cannot be copied.
      if (old?.nodeName !== fresh.nodeName || fresh instanceof HTMLCanvasElement) return fresh;
      olds.delete(key);
      morph(old, fresh, keeper);
      return old;
    });
  // Removals first, so that what stays need not move.
  const staying = new Set(wanted);
  for (const old of [...parent.childNodes]) if (!staying.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
