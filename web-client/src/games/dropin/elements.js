// The `h` and `svg` of a view.js, whose elements keep their handlers and identity through a morph.
import * as dom from "../../ui/dom.js";
import { morphChildren } from "../../ui/morph.js";

/** @typedef {import("./types.js").Attributes} Attributes */
/** @typedef {import("./types.js").Child} Child */
/** @typedef {Record<string, (event: Event) => void>} Handlers By the event's type. */

/** @type {WeakMap<EventTarget, Handlers>} */
const handlers = new WeakMap();
/** Where a node stood among its parent's arguments, so that one left out shifts no other. @type {WeakMap<Node, string>} */
const slots = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  // The page would be left.
  if (event.type === "submit") event.preventDefault();
  if (event.currentTarget) handlers.get(event.currentTarget)?.[event.type]?.(event);
}

/** @param {Element} element @param {Handlers} [own] */
function listen(element, own) {
  if (!own) return void handlers.delete(element);
  handlers.set(element, own);
  for (const type in own) element.addEventListener(type, dispatch);
}

/** @param {Child} child @returns {ChildNode[]} */
export function nodesOf(child, slot = "") {
  if (Array.isArray(child)) return child.flatMap((each, i) => nodesOf(each, `${slot}.${i}`));
  if (child === null || child === undefined || typeof child === "boolean") return [];
  if (child instanceof DocumentFragment) return nodesOf([...child.childNodes], slot);
  const node = child instanceof Node ? child : new Text(String(child));
  slots.set(node, slot);
  return [/** @type {ChildNode} */ (node)];
}

/** @param {unknown} value @returns {value is Attributes} */
export const isAttributes = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Node);

/** @param {unknown} names */
const classOf = (names) =>
  [names].flat(Number.POSITIVE_INFINITY).filter(Boolean).join(" ") || undefined;

/** @param {Element} element @returns {element is HTMLSelectElement | HTMLTextAreaElement | HTMLInputElement} */
const isField = (element) => element.matches("input, select, textarea");

/**
 * @param {(call: () => unknown) => void} run Runs a handler.
 * @param {(animation: string) => string} renameAnimations
 * @returns {Pick<import("./types.js").Tools, "h" | "svg">}
 */
export function elementMakers(run, renameAnimations) {
  /** @param {CSSStyleDeclaration} target @param {Attributes | string} style */
  function setStyle(target, style) {
    if (typeof style === "string") target.cssText = style;
    for (const [key, value] of isAttributes(style) ? Object.entries(style) : []) {
      const name = key.startsWith("--") ? key : key.replace(/[A-Z]/g, "-$&").toLowerCase();
      if (value === null || value === undefined || value === false) continue;
      const text = String(value);
      target.setProperty(name, /^animation(-name)?$/.test(name) ? renameAnimations(text) : text);
    }
  }

  /**
   * @template {HTMLElement | SVGElement} T
   * @param {(tag: any, attributes: Attributes) => T} create
   * @returns {(tag: string, ...rest: any[]) => T}
   */
  const maker =
    (create) =>
    (tag, ...rest) => {
      const { key, style, class: names, ...given } = isAttributes(rest[0]) ? rest[0] : {};
      /** @type {Handlers | undefined} */
      let own = tag === "form" ? { submit() {} } : undefined;
      /** @type {Attributes} */
      const attributes = { class: classOf(names), "data-key": key };
      for (const [name, value] of Object.entries(given)) {
        if (!/^on/i.test(name)) attributes[name] = value;
        else if (value)
          own = { ...own, [name.slice(2).toLowerCase()]: (event) => run(() => value(event)) };
      }
      const element = create(tag, attributes);
      if (style) setStyle(element.style, style);
      listen(element, own);
      element.append(...nodesOf(isAttributes(rest[0]) ? [null, ...rest.slice(1)] : rest));
      // Only an input takes its value from the attribute.
      if (attributes.value !== undefined && isField(element) && tag !== "input")
        element.value = attributes.value ?? "";
      return element;
    };
  return { h: maker(dom.h), svg: maker(dom.svg) };
}

/** @type {import("../../ui/morph.js").Keeper} */
const KEEPER = {
  keyOf(node, index) {
    const key = node instanceof Element ? node.getAttribute("data-key") : null;
    return key === null ? (slots.get(node) ?? index) : `key ${key}`;
  },
  // What the player has typed, ticked or opened stays, until the view asks for something new.
  carry(old, fresh) {
    listen(old, handlers.get(fresh));
    /** @param {string} name */
    const differs = (name) => old.getAttribute(name) !== fresh.getAttribute(name);
    if (old instanceof HTMLDetailsElement && old.open) fresh.setAttribute("open", "");
    const value = differs("value") ? fresh.getAttribute("value") : null;
    const checked = differs("checked") ? fresh.hasAttribute("checked") : null;
    return () => {
      if (value !== null && isField(old) && old.value !== value) old.value = value;
      if (checked !== null && old instanceof HTMLInputElement) old.checked = checked;
    };
  },
};

/** @param {Element} parent @param {Child} content */
export const show = (parent, content) => morphChildren(parent, nodesOf([content].flat()), KEEPER);
