// The player's turns, while the field is drawn a round trip ahead. A turn is sent with the tick
// that follows the cell on screen, and reaches the server before that tick, so it lands there.
import { forecast } from "./forecast.js";
import { isTurn } from "./model.js";

/** @typedef {import("./forecast.js").Pose} Pose */
/** @typedef {import("./model.js").Dir} Dir */
/** @typedef {import("./model.js").Snake} Snake */
/** @typedef {import("./model.js").SnakeModel} SnakeModel */
/** @typedef {{dir: Dir, tick: number, notBefore?: number, dueBy?: number}} Turn */

const MAX_WAITING_TURNS = 3;
// Past this, the connection has stalled, and running on would show a game that is not happening.
const MAX_AHEAD_MS = 700;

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
   * The player's own snake, and every seat's at that same moment.
   * @param {number} position A fractional tick.
   * @returns {Pose & {field: Pose[]}}
   */
  pose(position) {
    const { tick, tick_ms } = this.#model.state;
    const { seat } = this.snake;
    const turns = this.#turns.map((turn) => ({ dir: turn.dir, tick: turn.notBefore ?? turn.tick }));
    const last = Math.min(position, tick + 1 + MAX_AHEAD_MS / tick_ms);
    const field = forecast(this.#model, seat, turns, last);
    return { .../** @type {Pose} */ (field[seat]), field };
  }

  /**
   * The turn to send, or null if the server would ignore it.
   * @param {Dir} dir
   * @param {number} shownTick The tick of the pose on screen.
   * @param {number} dueTick The tick that it would have reached, with nothing in its way.
   */
  steer(dir, shownTick, dueTick = shownTick) {
    const before = this.#turns.at(-1);
    const tick = Math.max(shownTick, this.#model.state.tick, before?.tick ?? 0) + 1;
    const waiting = this.#turns.filter((turn) => turn.tick > shownTick).length;
    if (!isTurn(before?.dir ?? this.snake.dir, dir) || waiting >= MAX_WAITING_TURNS) return null;
    /** @type {Turn} */
    const turn = { dir, tick };
    // Too late for the cell on screen: it may yet be lucky, but must not be drawn as an escape.
    if (tick <= dueTick) turn.notBefore = dueTick + 1;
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
