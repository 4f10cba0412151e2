// A board with its mines known, and its form in a URL: WIDTHxHEIGHT-BITS, with a bit a cell and six
// to a character. The largest board takes under 1,700 characters.

/** @typedef {[number, number]} Cell */
/** @typedef {{width: number, height: number, layout: Cell[]}} Layout */

export const LONGEST_SIDE = 100;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** Why a file or link is no board: `code` names a string, and `details` fill it in. */
export class BoardFault extends Error {
  /** @param {string} code @param {Record<string, number>} [details] */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

/** @param {number} width @param {number} height @param {number} mines @throws {BoardFault} */
export function checkSize(width, height, mines) {
  if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) {
    throw new BoardFault("size", { width, height, limit: LONGEST_SIDE });
  }
  if (mines >= width * height) throw new BoardFault("full", { mines, width, height });
}

/** A bit a cell, lowest first, in groups of `size`. @param {Layout} board @param {number} size */
function toBits({ width, height, layout }, size) {
  const groups = new Uint8Array(Math.ceil((width * height) / size));
  for (const [x, y] of layout) {
    const index = y * width + x;
    groups[Math.floor(index / size)] |= 1 << (index % size);
  }
  return groups;
}

/** @param {number[]} groups @param {number} size @param {number} width @param {number} height */
function fromBits(groups, size, width, height) {
  /** @type {Cell[]} */
  const cells = [];
  for (let index = 0; index < width * height; index++) {
    if (groups[Math.floor(index / size)] & (1 << (index % size)))
      cells.push([index % width, Math.floor(index / width)]);
  }
  return cells;
}

/** The server's packed form of these cells. @param {Layout} board */
export const writeBitmap = (board) =>
  btoa(String.fromCharCode(...toBits(board, 8))).replaceAll("=", "");

/** @param {string} bitmap @param {number} width @param {number} height */
export function readBitmap(bitmap, width, height) {
  const bytes = Array.from(atob(bitmap), (byte) => byte.charCodeAt(0));
  return fromBits(bytes, 8, width, height);
}

/** @param {Layout} board */
export function writeBoardCode(board) {
  const digits = Array.from(toBits(board, 6), (six) => DIGITS[six]).join("");
  // The last letter is there because chat programs cut a final dash or underscore off a link.
  return `${board.width}x${board.height}-${digits}z`;
}

/** @param {string} code @returns {Layout} @throws {BoardFault} */
export function readBoardCode(code) {
  const parts = /^(\d{1,3})x(\d{1,3})-([\w-]+)z$/.exec(code.trim());
  if (!parts) throw new BoardFault("link");
  const [width, height, digits] = [Number(parts[1]), Number(parts[2]), parts[3]];
  if (digits.length !== Math.ceil((width * height) / 6)) throw new BoardFault("link");
  const sixes = Array.from(digits, (digit) => DIGITS.indexOf(digit));
  const layout = fromBits(sixes, 6, width, height);
  checkSize(width, height, layout.length);
  return { width, height, layout };
}

/**
 * `start`, if it is a safe cell of the board. A duel, or a given board, may have begun on a mine.
 * @param {Layout & {start?: number[] | null}} board
 */
export function safeStart({ width, height, layout, start }) {
  const [x, y] = start ?? [];
  const inside = [x, y].every(Number.isInteger) && x >= 0 && y >= 0 && x < width && y < height;
  return inside && !layout.some((mine) => mine[0] === x && mine[1] === y) ? [x, y] : undefined;
}
