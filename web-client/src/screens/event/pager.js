// A long list, a page at a time, with a search by name.
import { iconButton } from "../../ui/controls.js";
import { h, refill } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

addStrings({
  "event.page": ["{from}–{to} of {all}", "{all} 중 {from}–{to}"],
  "event.page.previous": ["Previous page", "이전 페이지"],
  "event.page.next": ["Next page", "다음 페이지"],
  "event.page.none": ["Nobody has that name.", "그런 이름은 없어요."],
});

/** Letter case, width and spaces do not matter. @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

export class Pager {
  search = h("input", {
    type: "search",
    autocomplete: "off",
    "aria-label": t("event.find"),
    placeholder: t("event.find"),
    "data-key": "find",
  });
  #range = h("span", { class: "dim" });
  #previous = iconButton("left", t("event.page.previous"), { kind: "small", "data-key": "back" });
  #next = iconButton("right", t("event.page.next"), { kind: "small", "data-key": "on" });
  element = h("div", { class: "event-pager" }, this.#previous, this.#range, this.#next);
  page = 0;
  #size;

  /** @param {number} size @param {() => void} onChange */
  constructor(size, onChange) {
    this.#size = size;
    /** @param {number} page */
    const turnTo = (page) => {
      this.page = page;
      onChange();
    };
    this.search.addEventListener("input", () => turnTo(0));
    this.#previous.addEventListener("click", () => turnTo(this.page - 1));
    this.#next.addEventListener("click", () => turnTo(this.page + 1));
  }

  /**
   * The items to show now.
   * @template T
   * @param {T[]} items
   * @param {(item: T) => string[]} namesOf
   */
  cut(items, namesOf) {
    const wanted = folded(this.search.value);
    const found = wanted
      ? items.filter((item) => namesOf(item).some((name) => folded(name).includes(wanted)))
      : items;
    const all = found.length;
    const last = Math.max(0, Math.ceil(all / this.#size) - 1);
    this.page = Math.min(Math.max(0, this.page), last);
    const from = this.page * this.#size;
    const to = Math.min(all, from + this.#size);
    this.search.hidden = items.length <= this.#size && !wanted;
    this.element.hidden = all > 0 ? last === 0 : !wanted;
    this.#previous.hidden = this.#next.hidden = all === 0;
    // Not `disabled`, which would drop the focus at either end.
    this.#previous.setAttribute("aria-disabled", String(this.page === 0));
    this.#next.setAttribute("aria-disabled", String(this.page === last));
    refill(this.#range, all ? t("event.page", { from: from + 1, to, all }) : t("event.page.none"));
    return found.slice(from, to);
  }
}
