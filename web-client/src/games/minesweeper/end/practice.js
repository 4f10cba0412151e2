// "Try from here": a new game from the position before a mistake.
import { FLAG, isOpen } from "../board/grid.js";
import { onBoard, optionsToSend } from "../options.js";

/** @typedef {import("./verdict.js").Analysis} Analysis */

/** @param {Analysis} analysis */
export const isMistake = ({ next }) => next?.verdict === "avoidable" || next?.verdict === "mine";

/**
 * Of the flags, only those that the numbers proved are kept: the others would give a mine away, or
 * lay the same trap again. A mine that was hit becomes a flag.
 * @param {{options: import("../../types.js").Options, summary: any}} match
 * @param {import("../board/grid.js").Grid} grid as it was before the mistake
 * @param {Analysis} analysis
 * @returns {import("../../types.js").Options}
 */
export function practiceOptions({ options, summary }, grid, { risks, next }) {
  const cells = grid.cells.map((cell, index) => ({ cell, ...grid.point(index) }));
  const open = cells.filter(({ cell }) => isOpen(cell));
  if (!next || open.length === 0) return onBoard(options, summary);
  const known = cells
    .filter(({ cell, x, y }) => risks[y][x] === null || (cell === FLAG && risks[y][x] === 1000))
    .map(({ x, y }) => [x, y]);
  // A board that does not fit the screen opens on its start.
  const away = (/** @type {{x: number, y: number}} */ { x, y }) =>
    Math.hypot(x - next.x, y - next.y);
  const nearest = open.reduce((best, other) => (away(other) < away(best) ? other : best));
  return optionsToSend({ ...onBoard(options, summary), known, start: [nearest.x, nearest.y] });
}
