// AVF, the replay of Minesweeper Arbiter and FreeSweeper: a version, four bytes of noise, a level, the
// mines, some more noise, a summary such as "[0|24.8.2024.16:38:59:6687|…]", then the mouse's events.
import { BoardFault, checkSize } from "../layout.js";
import { checkMines, misplacedMine, pairsOf } from "../mine-list.js";
import { cellAt, replayBoard } from "./board.js";
import { Cursor } from "./cursor.js";

/** @typedef {import("../layout.js").Cell} Cell */

const LEVEL_AT = 5;
/** @type {Record<number, {width: number, height: number, mines: number}>} */
const LEVELS = {
  3: { width: 8, height: 8, mines: 10 },
  4: { width: 16, height: 16, mines: 40 },
  5: { width: 30, height: 16, mines: 99 },
};
const CUSTOM = 6;
/** The summary ends well within this many bytes of the last mine. */
const SUMMARY_REACH = 1024;
const SUMMARY_OPENING = /\[[0-3]\|[W\d]/;
/** Fewer mines than this may suit a board by chance. */
const FEWEST_TELLING_MINES = 4;
const MOST_BYTES_BEFORE_EVENTS = 24;
const EVENT_BYTES = 8;
const [MOVE, LEFT_DOWN, LEFT_UP] = [1, 3, 5];
const CELL_SIZE = 16;

/** One character for each byte. @param {Uint8Array} bytes */
const textOf = (bytes) => new TextDecoder("latin1").decode(bytes);

/** Arbiter 0.52 writes 52, and FreeSweeper 0. @param {number} version */
const isKnownVersion = (version) => version === 0 || (version >= 35 && version <= 52);

/** @param {Cursor} cursor At the level. */
function readSize(cursor) {
  const level = cursor.number(1);
  if (level !== CUSTOM) return LEVELS[level];
  return { width: cursor.number(1) + 1, height: cursor.number(1) + 1, mines: cursor.number(2) };
}

/** A mine is a row, then a column, both from 1. @param {Uint8Array} bytes @returns {Cell[]} */
const minesOf = (bytes) => pairsOf(bytes).map(([row, column]) => [column - 1, row - 1]);

/** @param {Uint8Array} bytes @throws {BoardFault} */
export function resemblesAvf(bytes) {
  const cursor = new Cursor(bytes, LEVEL_AT);
  const size = readSize(cursor);
  if (!size) return false;
  const { width, height, mines } = size;
  if (SUMMARY_OPENING.test(textOf(cursor.peek(2 * mines + SUMMARY_REACH)))) return true;
  if (!isKnownVersion(bytes[0]) || mines < FEWEST_TELLING_MINES) return false;
  return !misplacedMine({ width, height, layout: minesOf(cursor.peek(2 * mines)) });
}

/** @param {Cursor} cursor Just after the summary. */
function readStart(cursor) {
  // Nothing gives the length of the noise before the first event: a press at 0.00 s, stored as 1.00.
  const offset = cursor.peek(MOST_BYTES_BEFORE_EVENTS).findIndex((kind, at, bytes) => {
    const [xHigh, seconds, , hundredths] = bytes.subarray(at + 1);
    return kind === LEFT_DOWN && xHigh <= 1 && seconds === 1 && hundredths === 0;
  });
  if (offset < 0) return null;
  cursor.take(offset + EVENT_BYTES);
  for (;;) {
    const [kind, xHigh, , xLow, , yHigh, , yLow] = cursor.take(EVENT_BYTES);
    if (kind === LEFT_UP) return cellAt(xHigh * 256 + xLow, yHigh * 256 + yLow, CELL_SIZE);
    if (kind !== MOVE) return null;
  }
}

/** @param {Uint8Array} bytes @throws {BoardFault} */
export function readAvf(bytes) {
  const cursor = new Cursor(bytes, LEVEL_AT);
  const { width, height, mines } = readSize(cursor);
  checkSize(width, height, mines);
  const board = checkMines({ width, height, layout: minesOf(cursor.take(2 * mines)) });
  // With no signature, it takes the summary to show that those bytes were mines.
  const following = textOf(cursor.peek(SUMMARY_REACH));
  const opening = following.search(/\[\d\|/);
  if (opening < 0)
    throw following.length < SUMMARY_REACH ? cursor.endFault() : new BoardFault("damaged");
  const closing = following.indexOf("]", opening);
  cursor.take(closing + 1);
  return replayBoard(board, () => (closing < 0 ? null : readStart(cursor)));
}
