// Builds elements. A string is always text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, any>} Attributes */

/** @param {Child[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return [typeof child === "number" ? String(child) : child];
  });
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      // The content security policy forbids the attribute, but not the object model.
      for (const key in value) element.style.setProperty(key, String(value[key]));
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else if (value) element.setAttribute(name, "");
  }
  element.append(...nodes(children));
  return element;
}

/**
 * `h("button", {class: "button", onclick, disabled: false, style: {"--seat": color}}, "Go")`
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. The focus moves to the new element with the same `data-key`.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * `fill` for a live region, which is read aloud whenever it is touched: only if it would change.
 * @param {Element} element
 * @param {string | HTMLElement} content
 */
export function refill(element, content) {
  const old = element.firstChild;
  const same =
    typeof content === "string" ? element.textContent === content : old?.isEqualNode(content);
  if (!same) fill(element, content || null);
}

/**
 * For a control that may be redrawn or removed meanwhile. If the focus has then fallen to the body,
 * the result gives it to the control with the same `data-key`, or else to one that stood near it.
 */
export function rememberFocus() {
  const focused = document.activeElement;
  const key = focused?.getAttribute("data-key");
  const region = focused?.closest(".panel");
  return () => {
    if (!key || document.activeElement !== document.body) return;
    const heir =
      document.querySelector(`[data-key="${CSS.escape(key)}"]`) ??
      region?.querySelector("[data-key]");
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  };
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Whether a key press belongs to a field or a dialog, so that a game must leave it alone.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}
