// One seat's view of a match, kept up to date by diffs. No DOM: it plays live games and replays.
import { CLAIMED, COVERED, FLAG, Grid, HIT, WRONG_FLAG } from "./board/grid.js";
import { Forecast } from "./forecast.js";

/**
 * @typedef {import("./board/grid.js").Run} Run
 * @typedef {[x: number, y: number]} Cell
 * @typedef {import("./forecast.js").Play} Play
 * @typedef {object} Hint
 * @property {"safe" | "guess" | "unsure"} kind
 * @property {number} x
 * @property {number} y
 * @property {number} risk
 * @property {Cell[]} proof
 * @property {boolean} by_count
 * @typedef {object} State as in docs/games/minesweeper-protocol.md
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string[]} board
 * @property {"solo" | "coop" | "race" | "duel"} mode
 * @property {"ready" | "countdown" | "playing" | "paused" | "won" | "lost" | "over"} status
 * @property {boolean} [fixed]
 * @property {boolean} [practice]
 * @property {Cell | null} [start]
 * @property {number} [lives]
 * @property {number[]} [cleared]
 * @property {Hint | null} [hint]
 * @property {string} [date]
 * @property {number[]} [progress]
 * @property {(number | null)[]} [finished]
 * @property {boolean[]} [frozen]
 * @property {boolean[]} [gone]
 * @property {string[][] | null} [boards]
 * @property {boolean} [stacked]
 * @property {number | null} [to_move]
 * @property {number[]} [scores]
 * @property {number} [target]
 * @property {(Cell | null)[]} [last]
 * @typedef {Partial<State> & {cells?: Run[], by?: number, at?: number, step?: number}} Diff
 */

const OWNED = new RegExp(`[${FLAG}${WRONG_FLAG}${CLAIMED}]`);
const OWNED_OR_HIT = new RegExp(`${OWNED.source}|${HIT}`);
/** @param {string} cell */
const hasOwner = (cell) => cell === FLAG || cell === WRONG_FLAG || cell === CLAIMED;

export class Model {
  /** The player's moves that have no answer yet, in order. @type {Set<Play>} */
  plays = new Set();
  /** Numbers under covered cells, which nothing may show before a move does. @type {Map<number, string>} */
  #ahead = new Map();
  #forecast;
  /** Each clock's last reading, and when it came. @type {Map<string, {ms: number, at: number}>} */
  #clocks = new Map();
  /** @type {string[]} */
  #ownerRows = [];
  #owners;
  /** Every racer's board, one under another, in a replay. @type {Grid | null} */
  #stack;
  /** The racer whose board is shown, where there is a choice. @type {number | null} */
  watched = null;

  /** @param {State} state @param {number} now on any steady clock */
  constructor(state, now) {
    /** Its `board` is only the first one: `grid` has the cells. */
    this.state = { ...state };
    this.grid = new Grid(state.board.slice(0, state.height));
    this.#stack = state.stacked ? new Grid(state.board) : null;
    if (state.stacked) this.watched = 0;
    this.#owners = new Uint8Array(this.grid.cells.length);
    this.#forecast = new Forecast(this.grid, this.#ahead, []);
    this.apply(state, now);
  }

  get over() {
    return ["won", "lost", "over"].includes(this.state.status);
  }

  /** Whether this is a practice game that still stands as it began. */
  get untriedPractice() {
    return Boolean(this.state.practice) && !this.state.cleared?.some(Boolean);
  }

  /** @param {Diff} diff @param {number} now @returns {number[]} the cells that look different */
  apply(diff, now) {
    const { cells: runs = [], ...fields } = diff;
    const cells = this.#unstack(runs);
    const foreseen = this.#forecast.cells;
    const changed = this.grid.apply(cells).filter((index) => !foreseen.has(index));
    const rows = new Set(cells.filter(([, , run]) => OWNED.test(run)).map(([, y]) => y));
    Object.assign(this.state, fields);
    for (const [name, value] of Object.entries(fields)) {
      if (name.endsWith("_ms")) this.#clocks.set(name, { ms: Number(value), at: now });
      if (!name.startsWith("owners_")) continue;
      const y = Number(name.slice("owners_".length));
      this.#ownerRows[y] = String(value);
      rows.add(y);
    }
    const handedOver = [...rows].flatMap((y) => this.#readOwners(y));
    return [...new Set([...changed, ...this.#foresee(), ...handedOver])];
  }

  /** Cells that a move opens, and only the server knows to what. */
  get awaited() {
    return this.#forecast.awaited;
  }

  /** Shows a move at once. @param {Play} play @returns {number[]} the cells that look different */
  expect(play) {
    this.plays.add(play);
    return this.#foresee();
  }

  /** The move was answered, or given up. @param {Play} play @returns {number[]} as `expect` */
  settle(play) {
    this.plays.delete(play);
    return this.#foresee();
  }

  /** @param {Run[]} runs of an `ahead` @returns {number[]} as `expect` */
  learn(runs) {
    for (const [x, y, numbers] of runs) {
      for (const [offset, number] of [...numbers].entries())
        this.#ahead.set(this.grid.index(x + offset, y), number);
    }
    return this.#foresee();
  }

  /** The state as the server would send it now. @param {number} now @returns {State} */
  snapshot(now) {
    const clocks = [...this.#clocks.keys()].map((name) => [name, this.remainingMs(name, now)]);
    return {
      ...this.state,
      ...Object.fromEntries(clocks),
      elapsed_ms: this.elapsedMs(now),
      board: (this.#stack ?? this.grid).rows(),
    };
  }

  /** Whether other racers' boards are known: in a replay, and after the end. */
  get canWatch() {
    return Boolean(this.#stack ?? this.state.boards);
  }

  /** @param {number} seat */
  watch(seat) {
    const { height, boards } = this.state;
    const rows = this.#stack?.rows().slice(seat * height, (seat + 1) * height) ?? boards?.[seat];
    if (!rows?.length) return;
    this.grid = new Grid(rows);
    this.watched = seat;
    this.#foresee();
  }

  /** What a cell shows, with the player's own moves ahead of the server. @param {number} index */
  cell(index) {
    return this.#forecast.cell(index);
  }

  /** The seat whose flag or claimed mine this is; null for one that the server has yet to see. @param {number} index */
  owner(index) {
    return hasOwner(this.grid.cells[index]) ? this.#owners[index] : null;
  }

  /** @param {number} index @param {boolean} questions @returns {import("./forecast.js").Mark} */
  nextMark(index, questions) {
    const cell = this.cell(index);
    if (cell === COVERED) return "flag";
    return cell === FLAG && questions ? "question" : "none";
  }

  get minesLeft() {
    if (this.state.status === "won") return 0;
    const hitsCount = this.state.mode !== "solo";
    let left = this.state.mines - this.grid.count(hitsCount ? OWNED_OR_HIT : OWNED);
    for (const index of this.#forecast.cells.keys()) {
      left += Number(this.grid.cells[index] === FLAG) - Number(this.cell(index) === FLAG);
    }
    return left;
  }

  /** Worked out from the server's last reading, never counted, so a hidden tab loses nothing. @param {number} now */
  elapsedMs(now) {
    const { ms, at } = this.#clocks.get("elapsed_ms") ?? { ms: 0, at: now };
    return this.state.status === "playing" ? ms + now - at : ms;
  }

  /** @param {string} name of a clock that counts down @param {number} now */
  remainingMs(name, now) {
    const clock = this.#clocks.get(name);
    return clock ? Math.max(0, clock.ms - (now - clock.at)) : 0;
  }

  /** @returns {number[]} the cells that the new forecast shows otherwise than the last */
  #foresee() {
    const before = this.#forecast;
    const { status } = this.state;
    const plays = status === "ready" || status === "playing" ? this.plays : [];
    const after = new Forecast(this.grid, this.#ahead, plays);
    this.#forecast = after;
    const touched = [before, after].flatMap(({ cells, awaited }) => [...cells.keys(), ...awaited]);
    return [...new Set(touched)].filter(
      (index) =>
        before.cell(index) !== after.cell(index) ||
        before.awaited.has(index) !== after.awaited.has(index),
    );
  }

  /** @param {Run[]} runs @returns {Run[]} those on the board that is shown */
  #unstack(runs) {
    if (!this.#stack) return runs;
    this.#stack.apply(runs);
    const { height } = this.state;
    const shown = runs.filter(([, y]) => Math.floor(y / height) === this.watched);
    return shown.map(([x, y, text]) => [x, y % height, text]);
  }

  /** @param {number} y @returns {number[]} the cells that changed hands */
  #readOwners(y) {
    const { width, cells } = this.grid;
    const changed = [];
    let order = 0;
    for (let index = y * width; index < (y + 1) * width; index++) {
      if (!hasOwner(cells[index])) continue;
      const seat = Number.parseInt(this.#ownerRows[y]?.[order++] ?? "0", 32);
      if (seat !== this.#owners[index]) changed.push(index);
      this.#owners[index] = seat;
    }
    return changed;
  }
}
