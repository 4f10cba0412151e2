// MBF, the board file of Minesweeper Arbiter: a byte each for width and height, a big-endian 16-bit
// count of mines, then an x and a y byte for each mine.
import { BoardFault, checkSize, LONGEST_SIDE } from "./layout.js";
import { checkMines, misplacedMine, pairsOf } from "./mine-list.js";

/** @typedef {import("./layout.js").Layout} Layout */

const HEADER_BYTES = 4;
/** Room for the largest board, also when written out as hexadecimal text. */
const LARGEST_FILE_BYTES = 128 * 1024;
/** A replay of an early Minesweeper Clone begins just like an MBF, and goes on for longer than this. */
const MOST_STRAY_BYTES = 16;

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

/** @param {Uint8Array} file @throws {BoardFault} */
function splitMbf(file) {
  if (file.length > LARGEST_FILE_BYTES) throw new BoardFault("huge");
  const bytes = fromHexText(file);
  if (bytes.length < HEADER_BYTES) throw new BoardFault("header", { bytes: bytes.length });
  const [width, height] = bytes;
  const mines = bytes[2] * 256 + bytes[3];
  const lengths = { expected: HEADER_BYTES + 2 * mines, bytes: bytes.length };
  return { width, height, mines, lengths, pairs: pairsOf(bytes.subarray(HEADER_BYTES)) };
}

/**
 * MBF has no signature. A damaged one still has two of these right: its sides, its length, and the
 * places of its mines.
 * @param {Uint8Array} file
 * @throws {BoardFault} if it has no header to judge by: it is huge, tiny, or text
 */
export function resemblesMbf(file) {
  const { width, height, mines, lengths, pairs } = splitMbf(file);
  const sized = Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE;
  if (lengths.bytes === lengths.expected) {
    const side = Math.max(width, height, LONGEST_SIDE);
    return sized || !misplacedMine({ width: side, height: side, layout: pairs });
  }
  if (!sized || mines > width * height) return false;
  const mayBeStray = lengths.bytes - lengths.expected <= MOST_STRAY_BYTES;
  return !misplacedMine({ width, height, layout: mayBeStray ? pairs.slice(0, mines) : pairs });
}

/** @param {Uint8Array} file @returns {Layout} @throws {BoardFault} */
export function readMbf(file) {
  const { width, height, mines, lengths, pairs } = splitMbf(file);
  checkSize(width, height, mines);
  if (lengths.bytes !== lengths.expected) {
    throw new BoardFault(lengths.bytes < lengths.expected ? "short" : "long", {
      mines,
      ...lengths,
    });
  }
  return checkMines({ width, height, layout: pairs });
}
