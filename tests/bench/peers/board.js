// The game that every peer plays: check the cell, toggle its flag, and make the diff.
const SIDE = 16;
const isOnBoard = (value) => Number.isInteger(value) && value >= 0 && value < SIDE;

export class Board {
  flags = new Uint8Array(SIDE * SIDE);
  seq = 0;

  flag(by, { x, y }) {
    if (!isOnBoard(x) || !isOnBoard(y)) throw new RangeError("no such cell");
    this.flags[y * SIDE + x] ^= 1;
    const mark = this.flags[y * SIDE + x] ? "F" : ".";
    return { type: "diff", seq: ++this.seq, by, cells: [[x, y, mark]] };
  }
}

const boards = new Map();

export function boardOf(room) {
  if (!boards.has(room)) boards.set(room, new Board());
  return boards.get(room);
}
