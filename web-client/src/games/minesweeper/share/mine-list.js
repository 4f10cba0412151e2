// Mines given as a list of byte pairs, as MBF, AVF and RMV have them.
import { BoardFault } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */

/** @param {Uint8Array} bytes @returns {Layout["layout"]} An odd byte at the end is left out. */
export function pairsOf(bytes) {
  return Array.from({ length: bytes.length >> 1 }, (_, i) => [bytes[2 * i], bytes[2 * i + 1]]);
}

/** The fault of the first mine that is off the board or on another, if any. @param {Layout} board */
export function misplacedMine({ width, height, layout }) {
  const taken = new Set();
  for (const [x, y] of layout) {
    const mine = taken.size + 1;
    if (x < 0 || y < 0 || x >= width || y >= height)
      return new BoardFault("outside", { mine, x, y, width, height });
    if (taken.has(y * width + x)) return new BoardFault("twice", { mine, x, y });
    taken.add(y * width + x);
  }
  return null;
}

/** @param {Layout} board @throws {BoardFault} */
export function checkMines(board) {
  const fault = misplacedMine(board);
  if (fault) throw fault;
  return board;
}
