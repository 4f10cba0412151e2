// What a replay gives: its mines in reading order, and the cell that its player opened first.
import { BoardFault } from "../layout.js";

/** @typedef {import("../layout.js").Layout} Layout */
/** @typedef {import("../layout.js").Cell} Cell */
/** @typedef {Layout & {start?: Cell}} ReplayBoard */

/**
 * The board needs no start, so moves that are cut short or unclear only leave it out.
 * @param {Layout} board
 * @param {() => Cell | null} readStart
 * @returns {ReplayBoard}
 */
export function replayBoard({ width, height, layout }, readStart) {
  const board = { width, height, layout: layout.sort((a, b) => a[1] - b[1] || a[0] - b[0]) };
  try {
    const start = readStart();
    return start && isSafe(board, start) ? { ...board, start } : board;
  } catch (error) {
    if (error instanceof BoardFault) return board;
    throw error;
  }
}

/** @param {Layout} board @param {Cell} cell */
function isSafe({ width, height, layout }, [x, y]) {
  const inside = x >= 0 && x < width && y >= 0 && y < height;
  return inside && !layout.some((mine) => mine[0] === x && mine[1] === y);
}

/** @param {number} x @param {number} y In pixels. @param {number} cellSize @returns {Cell} */
export const cellAt = (x, y, cellSize) => [Math.floor(x / cellSize), Math.floor(y / cellSize)];
