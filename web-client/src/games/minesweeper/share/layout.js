// A board with its mines known, and its form in a URL: WIDTHxHEIGHT-BITS, with a bit a cell and six
// to a character. The largest board takes under 1,700 characters.

/** @typedef {{width: number, height: number, layout: [number, number][]}} Layout */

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

/** @param {Layout} board */
export function writeBoardCode({ width, height, layout }) {
  const sixes = new Uint8Array(Math.ceil((width * height) / 6));
  for (const [x, y] of layout) {
    const index = y * width + x;
    sixes[Math.floor(index / 6)] |= 1 << (index % 6);
  }
  // The last letter is there because chat programs cut a final dash or underscore off a link.
  return `${width}x${height}-${Array.from(sixes, (six) => DIGITS[six]).join("")}z`;
}

/** @param {string} code @returns {Layout} @throws {BoardFault} */
export function readBoardCode(code) {
  const parts = /^(\d{1,3})x(\d{1,3})-([\w-]+)z$/.exec(code.trim());
  if (!parts) throw new BoardFault("link");
  const [width, height, bits] = [Number(parts[1]), Number(parts[2]), parts[3]];
  if (bits.length !== Math.ceil((width * height) / 6)) throw new BoardFault("link");
  /** @type {[number, number][]} */
  const layout = [];
  for (let index = 0; index < width * height; index++) {
    const six = DIGITS.indexOf(bits[Math.floor(index / 6)]);
    if (six & (1 << (index % 6))) layout.push([index % width, Math.floor(index / width)]);
  }
  checkSize(width, height, layout.length);
  return { width, height, layout };
}
