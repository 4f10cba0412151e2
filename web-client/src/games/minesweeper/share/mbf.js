// MBF, the board file of Minesweeper Arbiter: a byte each for width and height, a big-endian 16-bit
// count of mines, then an x and a y byte for each mine.
import { BoardFault, checkSize } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */

const HEADER_BYTES = 4;
/** Room for the largest board, also when written out as hexadecimal text. */
export const LARGEST_FILE_BYTES = 128 * 1024;

/** @param {Layout} board */
export function writeMbf({ width, height, layout }) {
  return Uint8Array.from([
    width,
    height,
    layout.length >> 8,
    layout.length & 255,
    ...layout.flat(),
  ]);
}

/**
 * Some sites give an MBF as hexadecimal text. No real one is all text: the third byte of that would
 * mean over 2,000 mines, none of them in the first nine columns or rows.
 * @param {Uint8Array} bytes
 */
function fromHexText(bytes) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (!/^[\t\n\r\p{L}\p{N}\p{P}\p{S}\p{Z}]{4,}$/u.test(text) || text.includes("\ufffd"))
    return bytes;
  const digits = text.replace(/0x|[\s,]/gi, "");
  if (!/^([0-9a-f]{2})*$/i.test(digits)) throw new BoardFault("text");
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {Uint8Array} file @returns {Layout} @throws {BoardFault} */
export function readMbf(file) {
  if (file.length > LARGEST_FILE_BYTES) throw new BoardFault("huge");
  const bytes = fromHexText(file);
  if (bytes.length < HEADER_BYTES) throw new BoardFault("header", { bytes: bytes.length });
  const [width, height] = bytes;
  const mines = bytes[2] * 256 + bytes[3];
  checkSize(width, height, mines);
  const expected = HEADER_BYTES + 2 * mines;
  if (bytes.length !== expected) {
    const code = bytes.length < expected ? "short" : "long";
    throw new BoardFault(code, { mines, expected, bytes: bytes.length });
  }
  /** @type {Layout["layout"]} */
  const layout = [];
  const taken = new Set();
  for (let mine = 1; mine <= mines; mine++) {
    const [x, y] = bytes.subarray(HEADER_BYTES + 2 * (mine - 1));
    if (x >= width || y >= height) throw new BoardFault("outside", { mine, x, y, width, height });
    if (taken.has(y * width + x)) throw new BoardFault("twice", { mine, x, y });
    taken.add(y * width + x);
    layout.push([x, y]);
  }
  return { width, height, layout };
}
