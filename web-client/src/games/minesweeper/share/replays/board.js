// What a replay gives: its mines in reading order, and the cell that its player opened first.
import { BoardFault, safeStart } from "../layout.js";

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
    return start && safeStart({ ...board, start }) ? { ...board, start } : board;
  } catch (error) {
    if (error instanceof BoardFault) return board;
    throw error;
  }
}

/** @param {number} x @param {number} y In pixels. @param {number} cellSize @returns {Cell} */
export const cellAt = (x, y, cellSize) => [Math.floor(x / cellSize), Math.floor(y / cellSize)];
