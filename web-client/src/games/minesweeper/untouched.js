// The state that a solo or co-op match begins in, as the page can tell it from the options.
import { COVERED } from "./board/grid.js";
import { LEVELS } from "./options.js";

/** @typedef {import("./model.js").State} State */
/** @typedef {import("../types.js").Options} Options */

/** @param {Omit<State, "board" | "status">} state @param {Options} options @returns {State} */
export function sameBoard({ width, height, mines, mode, fixed, start }, { lives = 1 }) {
  const board = Array(height).fill(COVERED.repeat(width));
  return { width, height, mines, mode, fixed, start, lives, board, status: "ready" };
}

/** Null where it begins otherwise than covered, or in another mode. @param {Options} options @param {State} shown */
export function boardFor(options, shown) {
  const { mode = "solo", level, layout, start, daily } = options;
  const { width, height, mines = layout?.length ?? shown.mines } = LEVELS[level] ?? options;
  if (mode !== shown.mode || daily || layout?.known || !width) return null;
  return sameBoard({ width, height, mines, mode, start, fixed: Boolean(layout) }, options);
}
