// What the lists of the admin's page share.
import { placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { failure } from "../parts.js";

/** @typedef {import("../../ui/dom.js").Child} Child */

/**
 * A part of the page that is drawn anew at each `reload`, the first time too.
 * @param {(reload: () => Promise<void>) => Promise<Child>} load
 */
export function reloadable(load) {
  const waiting = placeholder("loading", t("loading"));
  const element = h("div", { class: "stack admin-part", tabindex: -1 }, waiting);
  let loads = 0;
  /** @returns {Promise<void>} */
  const reload = async () => {
    const mine = ++loads;
    const content = await load(reload).catch((error) => failure(error, reload));
    if (mine !== loads) return;
    const hadFocus = element.contains(document.activeElement);
    fill(element, content);
    // Not to the next entry's button, which one more Enter would press.
    if (hadFocus && !element.contains(document.activeElement))
      element.focus({ preventScroll: true });
  };
  return { element, reload };
}

/** A line breaks between details before it does within one. @param {string} text @param {number} i @param {string[]} all */
const detail = (text, i, all) => h("span", null, text, i + 1 < all.length && " · ");

/** @param {Child} title @param {string[]} details @param {...Child} tools */
export const entry = (title, details, ...tools) =>
  h(
    "li",
    null,
    h("div", null, title, h("small", null, details.map(detail))),
    h("div", { class: "row" }, ...tools),
  );

/** What was typed, or the first of these parameters in a pasted link. @param {string} text @param {...string} names */
export function typedOrLinked(text, ...names) {
  const params = new URLSearchParams(text.trim().split("?")[1]);
  return names.map((name) => params.get(name)).find(Boolean) ?? text.trim();
}
