// Minesweeper's figures in a table: columns where it is wide, and a line under the name where not.
import { formatMeasure, MEASURES, noFlagMark } from "../games/minesweeper/figures.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";

/** @typedef {import("../games/minesweeper/figures.js").Figures} Figures */

/**
 * Only where each player has a board to themselves do a seat's clicks say anything of its 3BV.
 * @param {Figures} figures
 * @param {import("../net/types.js").Options} [options]
 * @param {number} [seats]
 */
export const hasFigures = ({ bbbv }, options = {}, seats = 1) =>
  bbbv > 0 && (seats === 1 || options.mode === "race");

/** @param {Figures} figures */
export const figureLine = (figures) =>
  h(
    "small",
    { class: "figure-line", title: t("mines.figures") },
    MEASURES.map((measure) =>
      h("span", null, `${measure.title()} `, h("b", null, formatMeasure(measure, figures)), " "),
    ),
    noFlagMark(figures),
  );

/**
 * None if no row has figures.
 * @template {Figures} T
 * @param {T[]} rows
 * @param {(row: T) => boolean} has
 * @returns {import("./parts.js").Column<T>[]}
 */
export function figureColumns(rows, has) {
  if (!rows.some(has)) return [];
  const measures = MEASURES.map((measure) => ({
    title: measure.title(),
    kind: "number figure",
    cell: (/** @type {T} */ row) => has(row) && formatMeasure(measure, row),
  }));
  const mark = (/** @type {T} */ row) => has(row) && noFlagMark(row);
  return [...measures, { title: t("mines.no_flags"), kind: "tools figure", cell: mark }];
}
