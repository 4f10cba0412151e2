// What the lists of the admin's page share.
import { api } from "../../net/api.js";
import { button, placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { formatNumber, query } from "../format.js";
import { failure } from "../parts.js";
import { recall, remember } from "../place.js";

/** @typedef {import("../../ui/dom.js").Child} Child */

addStrings({
  "admin.more": [
    "There are more. Shown: {shown} of {total}.",
    "{total}명 중 {shown}명을 표시했어요.",
  ],
});

/** A list begins short, so that those below it are in reach. */
const FIRST_ROWS = 10;
const FURTHER_ROWS = 50;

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

/**
 * A `reloadable` list that unfolds a page at a time.
 * @param {object} list
 * @param {string} list.name Tells it from the others.
 * @param {string} list.route Takes `limit` and `cursor`, and gives `next`.
 * @param {() => Record<string, unknown>} [list.filter] Its `limit` is the first page's.
 * @param {(page: any) => HTMLElement[]} list.entries
 * @param {() => Child} list.empty
 */
export function pagedList({ name, route, filter, entries, empty }) {
  let pages = recall(name, 1);
  /** @param {number} count */
  const unfold = (count) => {
    pages = count;
    remember(name, pages);
    return part.reload();
  };
  const part = reloadable(async () => {
    const asked = { limit: FIRST_ROWS, ...filter?.() };
    let page = await api("GET", route + query(asked));
    const rows = entries(page);
    for (let loaded = 1; loaded < pages && page.next; loaded++) {
      page = await api("GET", route + query({ ...asked, limit: FURTHER_ROWS, cursor: page.next }));
      rows.push(...entries(page));
    }
    if (rows.length === 0) return empty();
    const list = h("ul", { class: "admin-list" }, rows);
    if (!page.next) return list;
    const counts = page.total && { shown: rows.length, total: formatNumber(page.total) };
    const onclick = () => unfold(pages + 1);
    const more = button(t("account.more"), { "data-key": `more-${name}`, onclick });
    const note = counts && h("small", null, t("admin.more", counts));
    return [list, h("div", { class: "row admin-more" }, more, note)];
  });
  return { ...part, restart: () => unfold(1) };
}

/** A line breaks between details before it does within one. @param {string} text @param {number} i @param {string[]} all */
const detail = (text, i, all) => h("span", null, text, i + 1 < all.length && " · ");

/** @param {string[]} details */
export const detailLine = (details) => h("small", { class: "admin-details" }, details.map(detail));

/** @param {Child} title @param {string[]} details @param {...Child} tools */
export const entry = (title, details, ...tools) =>
  h("li", null, h("div", null, title, detailLine(details)), h("div", { class: "row" }, ...tools));

/** What was typed, or the first of these parameters in a pasted link. @param {string} text @param {...string} names */
export function typedOrLinked(text, ...names) {
  const params = new URLSearchParams(text.trim().split("?")[1]);
  return names.map((name) => params.get(name)).find(Boolean) ?? text.trim();
}
