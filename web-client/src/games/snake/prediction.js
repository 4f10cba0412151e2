// The player's own snake, run ahead of the server by a round trip. A turn is sent with the tick
// that follows the cell on screen, and reaches the server before that tick, so it lands there.
import { headOf, isTurn, neighbour, sameCell, slither, tailOf } from "./model.js";

/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").Dir} Dir */
/** @typedef {import("./model.js").Snake} Snake */
/** @typedef {import("./model.js").SnakeModel} SnakeModel */
/** @typedef {{dir: Dir, tick: number, dueBy?: number}} Turn */

/**
 * A snake as it is drawn: its head is `progress` of the way into `body[0]`.
 * @typedef {object} Pose
 * @property {Cell[]} body
 * @property {Cell | undefined} trail The cell that its tail is leaving.
 * @property {Dir} dir
 * @property {number} tick
 * @property {number} progress
 * @property {Cell[]} eaten Food that the server has yet to take away.
 */

const MAX_WAITING_TURNS = 3;
// Past this, the connection has stalled, and running on would show a game that is not happening.
const MAX_AHEAD_MS = 700;

/**
 * A snake just as the server has told it.
 * @param {SnakeModel} model
 * @param {Snake} snake
 * @param {number} position A fractional tick.
 * @returns {Pose}
 */
export function toldPose({ state: { tick }, trails }, { seat, body, dir }, position) {
  const trail = trails[seat];
  const progress = trail ? Math.max(0, Math.min(1, position - tick)) : 1;
  return { body, trail, dir, tick, progress, eaten: [] };
}

export class Prediction {
  /** Sent, and not yet seen in a diff. @type {Turn[]} */
  #turns = [];
  #model;

  /** @param {SnakeModel} model @param {Snake} snake */
  constructor(model, snake) {
    this.#model = model;
    this.snake = snake;
  }

  /** The way that it will set off. */
  get nextDir() {
    return this.#turns[0]?.dir ?? this.snake.dir;
  }

  /**
   * Death is never predicted: before a wall or its own body the snake waits for the server's word.
   * @param {number} position A fractional tick.
   * @returns {Pose}
   */
  pose(position) {
    const { state } = this.#model;
    const pose = { ...toldPose(this.#model, this.snake, position), body: [...this.snake.body] };
    const last = Math.min(position, state.tick + 1 + MAX_AHEAD_MS / state.tick_ms);
    const turns = [...this.#turns];
    while (pose.tick + 1 <= last) {
      const due = turns[0] && turns[0].tick <= pose.tick + 1;
      const dir = (due && turns.shift()?.dir) || pose.dir;
      const head = neighbour(headOf(pose.body), dir);
      if (this.#blocks(pose, head)) break;
      Object.assign(pose, { dir, tick: pose.tick + 1, trail: slither(pose.body, dir) });
      const food = state.food.find((cell) => sameCell(cell, head));
      if (food && !pose.eaten.includes(food)) {
        pose.eaten.push(food);
        pose.body.push(tailOf(pose.body));
      }
    }
    if (pose.tick > state.tick) pose.progress = Math.min(1, position - pose.tick);
    return pose;
  }

  /** @param {Pose} pose @param {Cell} cell */
  #blocks({ body, tick }, cell) {
    const { width, height, margin = 0, closes_on_tick = Infinity } = this.#model.state;
    const [x, y] = cell;
    const fromEdge = Math.min(x, y, width - 1 - x, height - 1 - y);
    if (fromEdge < margin + Number(tick + 1 >= closes_on_tick)) return true;
    return body.some((part, i) => i < body.length - 1 && sameCell(part, cell));
  }

  /**
   * The turn to send, or null if the server would ignore it.
   * @param {Dir} dir
   * @param {number} shownTick The tick of the pose on screen.
   */
  steer(dir, shownTick) {
    const before = this.#turns.at(-1);
    const tick = Math.max(shownTick, this.#model.state.tick, before?.tick ?? 0) + 1;
    const waiting = this.#turns.filter((turn) => turn.tick > shownTick).length;
    if (!isTurn(before?.dir ?? this.snake.dir, dir) || waiting >= MAX_WAITING_TURNS) return null;
    /** @type {Turn} */
    const turn = { dir, tick };
    this.#turns.push(turn);
    return turn;
  }

  /**
   * The server's answer tells by when a turn must show, if it ever does.
   * @param {Turn} turn
   * @param {boolean} accepted
   */
  answered(turn, accepted) {
    const index = this.#turns.indexOf(turn);
    if (index < 0) return;
    const before = this.#turns[index - 1]?.dueBy ?? 0;
    if (accepted) turn.dueBy = Math.max(turn.tick, this.#model.state.tick + 1, before + 1);
    else this.#turns.splice(index, 1);
  }

  /** After the model has taken a tick. */
  reconcile() {
    const [turn] = this.#turns;
    const { tick } = this.#model.state;
    if (!turn || turn.tick > tick) return;
    if (turn.dir === this.snake.dir || (turn.dueBy ?? Infinity) <= tick) this.#turns.shift();
  }
}
