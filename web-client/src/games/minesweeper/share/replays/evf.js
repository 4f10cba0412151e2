// EVF, the replay of Metasweeper: a version, a header of numbers, some strings, a bit for each cell,
// then the mouse's events. A version byte of 4 is what the standard calls v0.4.
import { BoardFault, checkSize } from "../layout.js";
import { cellAt, replayBoard } from "./board.js";
import { Cursor } from "./cursor.js";

/** @typedef {import("../layout.js").Cell} Cell */
/** @typedef {ReturnType<typeof readHeader>} Header */

const NEWEST = 4;
/** From here on, a first byte is more likely a letter than a version. */
const UNLIKELY_VERSION = 32;
const CONVERTED = 0x08;
const [RESERVED_FLAGS, RESERVED_SETTINGS] = [0x07, 0x1f];
const SMALLEST_CELL = 5;
const NO_RULES_MODE = 0xffff;
const [MOVE, LEFT_DOWN, LEFT_UP, LAST_MOUSE_EVENT, PAUSE] = [1, 2, 3, 12, 255];

/** @param {Cursor} cursor */
function readHeader(cursor) {
  const version = cursor.number(1);
  return {
    version,
    flags: cursor.number(1),
    settings: version >= 3 ? cursor.number(1) : 0,
    height: cursor.number(1),
    width: cursor.number(1),
    mines: cursor.number(2),
    cellSize: cursor.number(1),
    mode: cursor.number(2),
    bbbv: cursor.number(2),
  };
}

/** EVF has no signature, so every number in the header must make sense. @param {Uint8Array} bytes */
export function resemblesEvf(bytes) {
  const { version, flags, settings, width, height, mines, cellSize, mode, bbbv } = readHeader(
    new Cursor(bytes),
  );
  return (
    version < UNLIKELY_VERSION &&
    !(flags & RESERVED_FLAGS) &&
    !(settings & RESERVED_SETTINGS) &&
    Math.max(1, mines, bbbv) <= width * height &&
    cellSize >= SMALLEST_CELL &&
    (mode < 256 || mode === NO_RULES_MODE)
  );
}

/** @param {Cursor} cursor Just after the header. @param {Header} header */
function skipToBoard(cursor, { version, flags }) {
  if (version === 4) {
    cursor.take(4 + 2 + 8 + 8); // The time taken, the country, and when the game began and ended.
    cursor.skipStrings(flags & CONVERTED ? 6 : 4);
    cursor.take(cursor.number(2)); // The device.
  } else {
    cursor.take(3); // The time taken.
    cursor.skipStrings(version >= 2 ? 8 : 7);
  }
}

/** @param {Uint8Array} bits A row after another, from each byte's high bit. @param {Header} header */
function minesOf(bits, { width, height }) {
  /** @type {Cell[]} */
  const layout = [];
  for (let cell = 0; cell < width * height; cell++) {
    if (bits[cell >> 3] & (0x80 >> (cell & 7)))
      layout.push([cell % width, Math.floor(cell / width)]);
  }
  return layout;
}

/**
 * The standard's own library writes version 2 with a version byte of 0, which puts one more string
 * before the board. A board is in its place when it has its count of mines and an event follows.
 * @param {Cursor} cursor Where version 0 has its board. @param {Header} header @param {number} length
 */
function hasDeviceString({ bytes, at }, header, length) {
  /** @param {number} from */
  const isBoard = (from) =>
    minesOf(bytes.subarray(from), header).length === header.mines &&
    bytes[from + length] >= MOVE &&
    bytes[from + length] <= LAST_MOUSE_EVENT;
  const end = bytes.indexOf(0, at);
  return !isBoard(at) && end >= 0 && isBoard(end + 1);
}

/** After a flag or a chord, a release may open nothing. @param {Cursor} cursor @param {Header} header */
function readStart(cursor, { version, cellSize }) {
  const relative = version === 4;
  if (relative) cursor.skipStrings(cursor.number(2)); // The names of the program's own measures.
  const signed = () => (cursor.number(2) << 16) >> 16;
  let [x, y] = [0, 0];
  for (;;) {
    const kind = cursor.number(1);
    if (relative && kind === PAUSE) {
      cursor.take(2);
      continue;
    }
    if (kind !== MOVE && kind !== LEFT_DOWN && kind !== LEFT_UP) return null;
    cursor.take(relative ? 1 : 3); // Its time.
    [x, y] = relative ? [x + signed(), y + signed()] : [signed(), signed()];
    if (kind === LEFT_UP) return cellAt(x, y, cellSize);
  }
}

/** @param {Uint8Array} bytes @throws {BoardFault} */
export function readEvf(bytes) {
  const cursor = new Cursor(bytes);
  const header = readHeader(cursor);
  const { version, width, height, mines } = header;
  if (version > NEWEST) throw new BoardFault("version", { version, newest: NEWEST });
  checkSize(width, height, mines);
  skipToBoard(cursor, header);
  const length = Math.ceil((width * height) / 8);
  if (version === 0 && hasDeviceString(cursor, header, length)) cursor.skipStrings(1);
  const layout = minesOf(cursor.take(length), header);
  if (layout.length !== mines) throw new BoardFault("count", { mines, found: layout.length });
  return replayBoard({ width, height, layout }, () => readStart(cursor, header));
}
