// RMV, the replay of Viennasweeper: "*rmv", a version, the sizes of its sections, then the sections.
import { BoardFault, checkSize } from "../layout.js";
import { checkMines, pairsOf } from "../mine-list.js";
import { replayBoard } from "./board.js";
import { Cursor } from "./cursor.js";

const SIGNATURE = "*rmv";
const NEWEST = 2;
/** When the board was made, its sides, and its count of mines. */
const BYTES_BEFORE_MINES = 8;
const [OPENED_0, OPENED_8] = [18, 26];

/** @param {Uint8Array} bytes */
export const resemblesRmv = (bytes) =>
  String.fromCharCode(...bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;

/** @param {Cursor} cursor Just after the version. @param {number} version */
function readSectionSizes(cursor, version) {
  if (version === 2) cursor.take(2); // The program and its release.
  cursor.take(4); // The file's size, which some real files get wrong.
  const sizes = {
    result: version === 1 ? cursor.number(2) : 0,
    program: cursor.number(2),
    player: cursor.number(2),
    board: cursor.number(2),
    flags: cursor.number(2),
    properties: cursor.number(2),
    extensions: version === 2 ? cursor.number(2) : 0,
  };
  cursor.take(6); // The sizes of the events and the checksum.
  return sizes;
}

/** The length of an event that opens no cell and does not end the game. @param {number} kind */
function bytesAfter(kind) {
  if (kind === 0) return 4; // The clock.
  if (kind <= 7) return 8; // The mouse.
  if (kind >= 9 && kind <= 13) return 2; // A cell is pressed, let go or marked.
  if (kind === 28) return 2; // A small move of the mouse.
  return null;
}

/** @param {Cursor} cursor At the first event. @returns {import("../layout.js").Cell | null} */
function readStart(cursor) {
  for (;;) {
    const kind = cursor.number(1);
    if (kind >= OPENED_0 && kind <= OPENED_8) return [cursor.number(1), cursor.number(1)];
    const length = bytesAfter(kind);
    if (!length) return null;
    cursor.take(length);
  }
}

/** @param {Uint8Array} bytes @throws {BoardFault} */
export function readRmv(bytes) {
  const cursor = new Cursor(bytes, SIGNATURE.length);
  const version = cursor.number(2);
  if (version === 0) throw new BoardFault("damaged");
  if (version > NEWEST) throw new BoardFault("version", { version, newest: NEWEST });
  const sizes = readSectionSizes(cursor, version);
  cursor.take(sizes.result + sizes.program);
  for (let field = cursor.number(2); field > 0; field--) cursor.take(cursor.number(1)); // The player.
  cursor.take(4); // When the board was made.
  const [width, height, mines] = [cursor.number(1), cursor.number(1), cursor.number(2)];
  if (sizes.board !== BYTES_BEFORE_MINES + 2 * mines) throw new BoardFault("damaged");
  checkSize(width, height, mines);
  const board = checkMines({ width, height, layout: pairsOf(cursor.take(2 * mines)) });
  return replayBoard(board, () => {
    cursor.take(sizes.flags + sizes.properties + sizes.extensions);
    return readStart(cursor);
  });
}
