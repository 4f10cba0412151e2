// What the moves that are still unanswered will do to a board, as far as the page can know.
import { COVERED, canMark, canOpen, FLAG, HIT, isNumber, QUESTION } from "./board/grid.js";

/**
 * @typedef {"flag" | "question" | "none"} Mark
 * @typedef {{type: "click" | "first_click" | "chord" | "flag", index: number, mark?: Mark}} Play
 */

const MARKED = { flag: FLAG, question: QUESTION, none: COVERED };

/** Worked out anew from the server's board at each change, so nothing is ever to be undone. */
export class Forecast {
  /** Cells that will differ from the server's. @type {Map<number, string>} */
  cells = new Map();
  /** Cells that a move opens, and only the server knows to what. @type {Set<number>} */
  awaited = new Set();
  #grid;
  #ahead;

  /**
   * @param {import("./board/grid.js").Grid} grid
   * @param {Map<number, string>} ahead The numbers that the server has sent in advance.
   * @param {Iterable<Play>} plays
   */
  constructor(grid, ahead, plays) {
    this.#grid = grid;
    this.#ahead = ahead;
    for (const { type, index, mark } of plays) {
      if (type === "chord") this.#chord(index);
      else if (!mark) this.#open(index);
      else if (canMark(this.cell(index))) this.cells.set(index, MARKED[mark]);
    }
  }

  /** @param {number} index */
  cell(index) {
    return this.cells.get(index) ?? this.#grid.cells[index];
  }

  /** @param {number} centre */
  #chord(centre) {
    const around = this.#grid.neighbours(centre);
    const marked = around.filter((index) => [FLAG, HIT].includes(this.cell(index)));
    if (!isNumber(this.cell(centre)) || marked.length !== Number(this.cell(centre))) return;
    for (const index of around) this.#open(index);
  }

  /** @param {number} first */
  #open(first) {
    const flood = [first];
    for (const index of flood) {
      if (!canOpen(this.cell(index))) continue;
      const number = this.#ahead.get(index);
      if (number === undefined) this.awaited.add(index);
      else this.cells.set(index, number);
      if (number === "0") flood.push(...this.#grid.neighbours(index));
    }
  }
}
