// Shows a change of the settings at once, in every part of the page that depends on them.
import { storeSettings } from "./values.js";

/** By element, so that what has left the page needs no unsubscribing. @type {WeakMap<Element, () => void>} */
const redraws = new WeakMap();

/**
 * Calls `redraw` now, and after each change for as long as the element is in the page.
 * @param {Element} element
 * @param {() => void} redraw
 */
export function followSettings(element, redraw) {
  element.toggleAttribute("data-follows-settings", true);
  redraws.set(element, redraw);
  redraw();
}

/** @param {Partial<import("./values.js").Settings>} changes */
export function changeSettings(changes) {
  storeSettings(changes);
  for (const element of document.querySelectorAll("[data-follows-settings]")) {
    redraws.get(element)?.();
  }
}
