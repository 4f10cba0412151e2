// An auction's state, and the arithmetic that the table shows. Items are negative.

/**
 * @typedef {object} State
 * @property {number} turn
 * @property {number | null} to_move
 * @property {number | null} item
 * @property {number} pot
 * @property {number} left
 * @property {number | null} chips
 * @property {number[][]} items
 * @property {number} [turn_left_ms]
 * @property {number[]} [all_chips] In a replay.
 * @property {number[]} [hidden] In a replay.
 */

/** @typedef {{seat: number, took: boolean, item: number, pot: number, timedOut: boolean}} Move */

export class AuctionModel {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /**
   * @param {Partial<State> & {by?: number}} diff
   * @returns {Move | null} The move that this diff tells of, with the item and pot that it met.
   */
  apply(diff) {
    const { turn, to_move: seat, item, pot } = this.state;
    const changes = Object.entries(diff).filter(([name]) => name in this.state);
    this.state = { ...this.state, ...Object.fromEntries(changes) };
    if (this.state.turn === turn || seat === null || item === null) return null;
    return { seat, took: this.state.item !== item, item, pot, timedOut: diff.by === undefined };
  }
}

/**
 * Runs of consecutive items. Each starts with the one nearest zero, which alone counts.
 * @param {number[]} items
 */
export function runsOf(items) {
  /** @type {number[][]} */
  const runs = [];
  for (const item of [...items].sort((a, b) => b - a)) {
    const run = runs.at(-1);
    if (run?.at(-1) === item + 1) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** @param {number[]} items @param {number} chips */
export const scoreOf = (items, chips) => runsOf(items).reduce((sum, [head]) => sum + head, chips);

/** What `item` does to the score of whoever holds `items`. @param {number[]} items @param {number} item */
export const changeFrom = (items, item) => scoreOf([...items, item], 0) - scoreOf(items, 0);

/** @param {number[]} run @param {number | null} item */
export const adjoins = (run, item) =>
  item !== null && (run.includes(item + 1) || run.includes(item - 1));

/** With a true minus sign. @param {number} value */
export const number = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : number(value));

/** @param {number} points */
export const trendOf = (points) => (points === 0 ? "even" : points > 0 ? "gain" : "cost");
