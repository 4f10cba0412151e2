// How well a board was played, besides its time. The account pages show these too.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

/** @typedef {Record<string, any>} Figures With a result's `time_ms`, `bbbv`, `bbbv_done`, `clicks` and `flags`. */

addStrings({
  "mines.efficiency": ["Efficiency", "효율"],
  "mines.no_flags": ["No flags", "노플래그"],
  "mines.figures": [
    "3BV is the fewest clicks that clear the board; efficiency is 3BV for each click made.",
    "3BV는 판을 여는 데 필요한 최소 클릭 수, 효율은 클릭당 3BV예요.",
  ],
});

/**
 * Each is a whole number, or null where it would divide by zero.
 * @typedef {object} Measure
 * @property {string} id Its key in a best's `by`.
 * @property {() => string} title
 * @property {(figures: Figures) => number | null} value
 * @property {(value: number) => string} format
 */

/** @type {Measure[]} */
export const MEASURES = [
  { id: "bbbv", title: () => "3BV", value: ({ bbbv }) => bbbv, format: String },
  {
    id: "bbbv_per_second",
    title: () => "3BV/s",
    value: ({ bbbv_done: done, time_ms: ms }) => (ms > 0 ? Math.round((done * 1e5) / ms) : null),
    format: (hundredths) => (hundredths / 100).toFixed(2),
  },
  {
    id: "efficiency",
    title: () => t("mines.efficiency"),
    value: ({ bbbv_done: done, clicks }) => (clicks > 0 ? Math.round((100 * done) / clicks) : null),
    format: (percent) => `${percent}%`,
  },
];

/** The 3BV of a board that was not cleared reads "10/20". @param {Measure} measure @param {Figures} figures */
export function formatMeasure({ id, value, format }, figures) {
  const number = value(figures);
  if (number === null) return "–";
  return id === "bbbv" && figures.bbbv_done < number
    ? `${figures.bbbv_done}/${number}`
    : format(number);
}

/** Cleared with no flag placed. A result of release 0.1.0 does not say. @param {Figures} figures */
export const isNoFlag = ({ flags, bbbv, bbbv_done: done }) => flags === 0 && done === bbbv;

/** @param {Figures} figures */
export const noFlagMark = (figures) =>
  isNoFlag(figures) && h("span", { class: "badge good no-flags" }, t("mines.no_flags"));
