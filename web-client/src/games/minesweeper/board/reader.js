// The board for screen readers: an ARIA grid that holds only the cells around the focus.
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { keyLabels } from "../settings/key-labels.js";
import { followSettings } from "../settings/live.js";
import { clamp } from "./camera.js";
import { isNumber } from "./grid.js";

const WINDOW = 9;

/** @param {string} cell */
export const cellName = (cell) => (isNumber(cell) ? cell : t(`mines.cell.${cell}`));

export class Reader {
  element = h("div", { class: "mines-grid", role: "grid", tabindex: 0, "data-autofocus": true });
  /** @type {Map<number, HTMLElement>} */
  #cells = new Map();
  #size = "";

  /** @param {import("../model.js").Model} model @param {number} focus */
  update(model, focus) {
    const { width, height } = model.grid;
    if (this.#size !== `${width}x${height}` || !this.#cells.has(focus)) {
      this.#build(model.grid, focus);
    }
    for (const [index, element] of this.#cells) {
      const name = cellName(model.cell(index));
      if (element.textContent !== name) element.textContent = name;
    }
    this.element.setAttribute("aria-activedescendant", `mines-cell-${focus}`);
  }

  /** @param {import("./grid.js").Grid} grid @param {number} focus */
  #build(grid, focus) {
    const { width, height } = grid;
    /** @param {number} middle @param {number} length */
    const span = (middle, length) => {
      const first = clamp(middle - (WINDOW - 1) / 2, 0, Math.max(0, length - WINDOW));
      return Array.from({ length: Math.min(WINDOW, length) }, (_, offset) => first + offset);
    };
    const centre = grid.point(focus);
    this.#cells.clear();
    this.#size = `${width}x${height}`;
    const rows = span(centre.y, height).map((y) => {
      const cells = span(centre.x, width).map((x) => {
        const index = grid.index(x, y);
        const cell = h("div", {
          role: "gridcell",
          id: `mines-cell-${index}`,
          "aria-colindex": x + 1,
        });
        this.#cells.set(index, cell);
        return cell;
      });
      return h("div", { role: "row", class: "visually-hidden", "aria-rowindex": y + 1 }, cells);
    });
    this.element.replaceChildren(...rows);
    followSettings(this.element, () => {
      this.element.setAttribute("aria-label", t("mines.board", { width, height, ...keyLabels() }));
    });
    this.element.setAttribute("aria-colcount", String(width));
    this.element.setAttribute("aria-rowcount", String(height));
  }
}
