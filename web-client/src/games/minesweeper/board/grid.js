// The cells of one board as the server shows them. A cell is known by its index, y * width + x.

/** @typedef {[x: number, y: number, cells: string]} Run */

export const COVERED = ".";
export const FLAG = "F";
export const QUESTION = "?";
export const HIT = "X";
export const CLAIMED = "M";
export const MINE = "*";
export const WRONG_FLAG = "W";
export const NO_CELL = -1;

/** @param {string} cell */
export const isOpen = (cell) => cell >= "0" && cell <= "8";
/** @param {string} cell */
export const isNumber = (cell) => cell >= "1" && cell <= "8";
/** Whether a click would open it. @param {string} cell */
export const canOpen = (cell) => cell === COVERED || cell === QUESTION;
/** @param {string} cell */
export const canMark = (cell) => canOpen(cell) || cell === FLAG;

export class Grid {
  /** @param {string[]} rows */
  constructor(rows) {
    this.height = rows.length;
    this.width = rows[0].length;
    this.cells = rows.join("").split("");
  }

  /** @param {number} x @param {number} y */
  index(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : NO_CELL;
  }

  /** @param {number} index */
  point(index) {
    return { x: index % this.width, y: Math.floor(index / this.width) };
  }

  /** @param {number} index */
  neighbours(index) {
    const { x, y } = this.point(index);
    const around = [];
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const other = this.index(x + dx, y + dy);
        if (other !== NO_CELL && other !== index) around.push(other);
      }
    }
    return around;
  }

  /** @param {Run[]} runs @returns {number[]} the cells that changed */
  apply(runs) {
    const changed = [];
    for (const [x, y, text] of runs) {
      for (let offset = 0; offset < text.length; offset++) {
        const index = y * this.width + x + offset;
        if (this.cells[index] === text[offset]) continue;
        this.cells[index] = text[offset];
        changed.push(index);
      }
    }
    return changed;
  }

  rows() {
    const text = this.cells.join("");
    return Array.from({ length: this.height }, (_, y) =>
      text.slice(y * this.width, (y + 1) * this.width),
    );
  }

  /** @param {RegExp} kind of one cell */
  count(kind) {
    return this.cells.join("").split(kind).length - 1;
  }
}
