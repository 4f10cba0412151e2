// A match of Snake as the server has told it, with no DOM. docs/games/snake.md has the protocol.

/** @typedef {"up" | "down" | "left" | "right"} Dir */
/** @typedef {[number, number]} Cell */

/**
 * @typedef {object} Snake
 * @property {number} seat
 * @property {Cell[]} body Head first. A repeated last cell is growth to come.
 * @property {Dir} dir
 * @property {boolean} alive
 * @property {number} score
 * @property {string} [cause] This and the next two, once it is dead.
 * @property {number | null} [by]
 * @property {number} [tick]
 */

/**
 * @typedef {object} State
 * @property {number} width
 * @property {number} height
 * @property {number} tick
 * @property {number} tick_ms
 * @property {Cell[]} food
 * @property {Snake[]} snakes
 * @property {number} [margin]
 * @property {number} [closes_on_tick]
 * @property {number} [starts_in_ms]
 * @property {boolean} [paused] Absent until the first pause.
 */

/** @type {Record<Dir, Cell>} */
export const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** @type {Record<string, Dir>} */
const LETTERS = { u: "up", d: "down", l: "left", r: "right" };
const REPLACED = ["tick", "food", "margin", "closes_on_tick", "starts_in_ms", "paused"];

/** @param {Cell} cell @param {Dir} dir @returns {Cell} */
export const neighbour = ([x, y], dir) => [x + STEPS[dir][0], y + STEPS[dir][1]];

/** @param {Cell} a @param {Cell} b */
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/**
 * Whether going `to` after `from` is a turn: neither straight on nor back.
 * @param {Dir} from
 * @param {Dir} to
 */
export const isTurn = (from, to) => (STEPS[from][0] === 0) !== (STEPS[to][0] === 0);

/** @param {Cell[]} body */
export const headOf = (body) => /** @type {Cell} */ (body[0]);

/** @param {Cell[]} body */
export const tailOf = (body) => /** @type {Cell} */ (body.at(-1));

/**
 * Moves a body one cell, and gives the cell that its tail was on.
 * @param {Cell[]} body
 * @param {Dir} dir
 */
export function slither(body, dir) {
  body.unshift(neighbour(headOf(body), dir));
  return body.pop();
}

export class SnakeModel {
  /** Where each seat's tail was a tick ago, to draw it sliding. @type {(Cell | undefined)[]} */
  trails = [];

  /** @param {State} state */
  constructor(state) {
    this.state = structuredClone(state);
  }

  /** @param {any} diff */
  apply(diff) {
    const { state } = this;
    if (diff.steps || diff.paused) delete state.starts_in_ms;
    for (const key of REPLACED) if (key in diff) Object.assign(state, { [key]: diff[key] });
    for (const snake of state.snakes) {
      const death = diff.died?.find((/** @type {Snake} */ { seat }) => seat === snake.seat);
      if (death) Object.assign(snake, death, { alive: false });
      const dir = LETTERS[diff.steps?.[snake.seat]];
      if (!dir) continue;
      snake.dir = dir;
      this.trails[snake.seat] = snake.alive ? slither(snake.body, dir) : undefined;
      if (!diff.ate?.includes(snake.seat)) continue;
      snake.score++;
      if (snake.alive) snake.body.push(tailOf(snake.body));
    }
  }
}
