// A list that fills its box, and turns its own pages when it is too long for that.
import { iconButton } from "../../ui/controls.js";
import { h, reducedMotion } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { morph } from "../../ui/morph.js";
import { arrange } from "./grid.js";

const PAGE_MS = 6000;
/** Someone who turned to a page wants to read it. */
const CHOSEN_PAGE_MS = 20_000;
const FADE_MS = 400;
const MOVE_MS = 1200;

/** @param {number} column @param {number} row */
const at = (column, row) => `translate(${column * 100}%, ${row * 100}%)`;

/** @param {HTMLElement} item @param {Keyframe} from */
function arrive(item, from) {
  if (reducedMotion()) return;
  const duration = from.transform ? MOVE_MS : FADE_MS;
  item.animate([{ ...from, offset: 0 }], { duration, easing: "ease-in-out" });
}

export class Pages {
  /** @type {import("./grid.js").Plan | undefined} */
  #plan;
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #page = 0;
  #count = 1;
  #timer = 0;
  #options;
  #list = h("ol", { class: "big-cells" });
  #box = h("div", { class: "big-box" }, this.#list);
  #number = h("span");
  #pager = h(
    "div",
    { class: "big-pager" },
    iconButton("left", t("big.page.previous"), { kind: "quiet", onclick: () => this.turn(-1) }),
    this.#number,
    iconButton("right", t("big.page.next"), { kind: "quiet", onclick: () => this.turn(1) }),
  );
  #resizes = new ResizeObserver(() => this.#draw());

  /**
   * @param {string} name Its class.
   * @param {{ranked?: boolean, mostZoom?: number, firstPageMs?: number}} [options] A `ranked`
   *   list runs down its columns, and others along their rows.
   */
  constructor(name, options = {}) {
    this.#options = options;
    this.element = h("div", { class: `big-pages ${name}` }, this.#box, this.#pager);
    this.#resizes.observe(this.#box);
  }

  /** A cell whose key is already on the page moves to its new place. @param {import("./grid.js").Plan} plan */
  show(plan) {
    this.#plan = plan;
    this.#draw();
  }

  /** @param {number} by */
  turn(by, stayMs = CHOSEN_PAGE_MS) {
    if (this.#count === 1) return;
    this.#page = (this.#page + by + this.#count) % this.#count;
    this.#turnAfter(stayMs);
    this.#draw();
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#resizes.disconnect();
  }

  /** @param {number} ms */
  #turnAfter(ms) {
    clearTimeout(this.#timer);
    const first = this.#page === 0 ? (this.#options.firstPageMs ?? 0) : 0;
    this.#timer = setTimeout(() => this.turn(1, PAGE_MS), Math.max(ms, first));
  }

  #draw() {
    if (!this.#plan || !this.#box.clientWidth) return;
    const em = Number.parseFloat(getComputedStyle(this.#box).fontSize);
    const area = { width: this.#box.clientWidth / em, height: this.#box.clientHeight / em };
    const { cells, pages, grid } = arrange(area, this.#plan, this.#options.mostZoom);
    if (this.#count === 1 && pages > 1) this.#turnAfter(PAGE_MS);
    this.#count = pages;
    this.#page = Math.min(this.#page, pages - 1);
    this.element.dataset.pages = String(pages);
    this.#number.textContent = `${this.#page + 1} / ${pages}`;
    for (const [name, value] of Object.entries(grid))
      this.#list.style.setProperty(`--${name}`, String(value));
    const size = grid.columns * grid.rows;
    this.#place(cells.slice(this.#page * size, (this.#page + 1) * size), grid);
  }

  /** @param {import("./grid.js").Cell[]} cells @param {{columns: number, rows: number}} grid */
  #place(cells, { columns, rows }) {
    const before = this.#shown;
    const isSamePage = cells.some(({ key }) => before.has(key));
    // In a ranking, whoever comes from a later page climbs in from under its last row.
    const entrance = isSamePage && this.#options.ranked ? { transform: at(columns - 1, rows) } : {};
    this.#shown = new Map();
    cells.forEach(({ key, draw }, i) => {
      const transform = this.#options.ranked
        ? at(Math.floor(i / rows), i % rows)
        : at(i % columns, Math.floor(i / columns));
      const fresh = h("li", { style: { transform } }, draw());
      const old = before.get(key);
      const from = old?.style.transform;
      if (old) morph(old, fresh);
      const item = old ?? fresh;
      if (this.#list.children[i] !== item)
        this.#list.insertBefore(item, this.#list.children[i] ?? null);
      if (!old) arrive(item, { opacity: 0, ...entrance });
      else if (from !== item.style.transform) arrive(item, { transform: from });
      this.#shown.set(key, item);
    });
    for (const [key, item] of before) if (!this.#shown.has(key)) item.remove();
  }
}
