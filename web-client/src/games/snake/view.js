// The board on the page: it follows the match, runs the frames, and passes turns to the server.

import { button } from "../../ui/controls.js";
import { fill, h, reducedMotion, refill } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { markedName, nameText, sentence } from "../../ui/names.js";
import { playSound } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { TickClock } from "./clock.js";
import { marginAt, toldPose } from "./forecast.js";
import { deathText, endScreen, isSolo, scores, snakeColor } from "./hud.js";
import { listen, touchPad } from "./input.js";
import { headOf, SnakeModel } from "./model.js";
import { FOOD_COLOR, paint } from "./painter.js";
import { Pause } from "./pause.js";
import { Prediction } from "./prediction.js";

/** @typedef {import("./model.js").Cell} Cell */
/** @typedef {import("./model.js").Dir} Dir */
/** @typedef {import("./model.js").Snake} Snake */
/** @typedef {import("./forecast.js").Pose} Pose */
/** @typedef {import("./painter.js").Figure} Figure */

const WALL_WARNING_TICKS = 20;
const FADE_TICKS = 6;
const DEATH_NOTE_MS = 3000;
const BURST_MS = 420;
const PULSE_MS = 1100;
const MAX_CELL_PX = 56;
/** @type {import("../../ui/sound.js").Note[]} */
const CRASH = [{ hz: 900, to: 90, ms: 260, wave: "noise", gain: 0.2 }];

export class SnakeView {
  #host;
  #pause;
  #clock = new TickClock();
  #model = /** @type {SnakeModel} */ (/** @type {unknown} */ (null)); // A snapshot comes first.
  /** While this player has a live snake. @type {Prediction | undefined} */
  #prediction;
  /** @type {number | null} */
  #seat = null;
  /** @type {string | null} */
  #match = null;
  /** Kept for those who have left. @type {Map<number, import("../types.js").Result["player"]>} */
  #people = new Map();
  /** @type {import("../types.js").RoomPlayer[]} */
  #players = [];
  /** @type {{cell: Cell, color: string, reach: number, at: number}[]} */
  #bursts = [];
  /** The seats that a restored arena stands still for. @type {number[]} */
  #awaited = [];
  #over = false;
  #online = true;
  /** The tick that the player's snake is drawn at, and the one that the clock has reached. */
  #shown = { tick: 0, due: 0 };
  #frameId = 0;
  #drawnAt = Number.NaN;
  #stop = new AbortController();
  #resizes = new ResizeObserver(() => this.#fit());

  #scores = h("ul", { class: "snake-scores" });
  #canvas = h("canvas");
  #count = h("div", { class: "snake-count", "aria-hidden": "true" });
  #note = h("p", { class: "snake-note", role: "status" });
  #skip = button(t("snake.skip"), {
    icon: "refresh",
    kind: "small snake-skip",
    onclick: () => this.#host.restart(),
  });
  #board = h(
    "div",
    { class: "snake-board", role: "application", tabindex: 0, "data-autofocus": true },
    [this.#canvas, this.#count],
  );
  #space = h("div", { class: "snake-space" }, this.#board);
  #pad = touchPad((dir) => this.#steer(dir));
  #root = h("div", { class: "snake" });

  /** @param {HTMLElement} container @param {import("../types.js").ViewHost} host */
  constructor(container, host) {
    this.#host = host;
    this.#board.setAttribute("aria-label", t(host.replay ? "games.snake" : "snake.board"));
    this.#pause = new Pause(host, this.#board, this.#stop.signal);
    const { mark, button, card } = this.#pause;
    const top = h("div", { class: "snake-top" }, mark, this.#scores, button);
    const foot = h("div", { class: "snake-foot", hidden: host.replay }, this.#note, this.#skip);
    this.#space.append(card);
    this.#root.append(top, this.#space, foot, this.#pad);
    container.append(this.#root);
    this.#resizes.observe(this.#space);
    if (!host.replay) listen(this.#root, (dir) => this.#steer(dir), this.#stop.signal);
  }

  /** @param {import("../types.js").Snapshot} snapshot */
  snapshot({ room, seat, state, over }) {
    if (room.match !== this.#match) this.#people.clear();
    this.#match = room.match;
    this.#model = new SnakeModel(state);
    this.#seat = seat;
    this.#over = Boolean(over);
    this.#online = true;
    this.#bursts = [];
    for (const result of over?.results ?? []) this.#people.set(result.seat, result.player);
    this.#restart();
    this.players(room);
    this.#fit();
    this.#pause.pauseIfUnseen();
  }

  /** @param {any} diff */
  diff(diff) {
    this.#model.apply(diff);
    // The turn that ended a pause is still to be taken.
    if (diff.paused === false) this.#clock.reset(this.#model.state, this.#host.now());
    else if (diff.paused || "starts_in_ms" in diff) this.#restart();
    if (diff.steps) {
      this.#clock.observe(diff.tick, this.#host.now());
      this.#prediction?.reconcile();
    }
    for (const snake of this.#model.state.snakes) {
      if (diff.ate?.includes(snake.seat)) this.#showMeal(snake);
      if (diff.died?.some((/** @type {Snake} */ { seat }) => seat === snake.seat)) {
        this.#showDeath(snake);
      }
    }
    if (diff.ate || diff.died || "paused" in diff) this.#showScores();
    this.#pause.pauseIfUnseen();
    this.#redraw();
  }

  /** @param {import("../types.js").Room} room */
  players({ players, awaited = [] }) {
    this.#players = players;
    this.#awaited = awaited;
    // After the end, a newcomer may take a seat that was someone else's in this match.
    for (const player of players) {
      const holder = this.#people.get(player.seat ?? -1) ?? player;
      if (player.seat !== null && holder.id === player.id) this.#people.set(player.seat, player);
    }
    this.#showScores();
  }

  over() {
    this.#over = true;
    this.#prediction = undefined;
    this.#showScores();
    this.#redraw();
  }

  /** @param {boolean} online */
  connection(online) {
    this.#online = online;
  }

  endScreen() {
    return endScreen(this.#model.state, this.#seat, this.#personAt);
  }

  destroy() {
    cancelAnimationFrame(this.#frameId);
    this.#stop.abort();
    this.#resizes.disconnect();
    this.#root.remove();
  }

  /** @param {number} seat */
  #personAt = (seat) => this.#people.get(seat) ?? { name: t("snake.someone"), twin: undefined };

  get #own() {
    return this.#host.replay ? undefined : this.#model.state.snakes[this.#seat ?? -1];
  }

  get #halted() {
    return this.#over || Boolean(this.#model.state.paused);
  }

  #restart() {
    const own = this.#own;
    this.#clock.reset(this.#model.state, this.#host.now());
    this.#prediction = own?.alive && !this.#over ? new Prediction(this.#model, own) : undefined;
    this.#shown = { tick: this.#model.state.tick, due: this.#model.state.tick };
  }

  /** @param {Dir} dir */
  #steer(dir) {
    const prediction = this.#prediction;
    this.#pause.resume();
    const turn = this.#online && prediction?.steer(dir, this.#shown.tick, this.#shown.due);
    if (turn) {
      this.#host
        .send({ type: "steer", dir, tick: turn.tick }, { quiet: true })
        .then(({ type }) => prediction?.answered(turn, type === "ok"));
    }
    return Boolean(prediction);
  }

  /** @param {Snake} snake @param {string} color @param {number} reach */
  #burst({ body }, color, reach) {
    if (reducedMotion() || document.hidden || this.#host.replay) return;
    this.#bursts.push({ cell: headOf(body), color, reach, at: this.#host.now() });
  }

  /** @param {Snake} snake */
  #showMeal(snake) {
    this.#burst(snake, FOOD_COLOR, 1.2);
    const hz = 440 * 2 ** ((snake.score % 12) / 12);
    if (snake === this.#own) playSound([{ hz, to: 1.5 * hz, ms: 90, wave: "triangle" }]);
  }

  /** @param {Snake} snake */
  #showDeath(snake) {
    this.#burst(snake, snakeColor(this.#model.state, snake.seat), 2.6);
    if (snake === this.#own) {
      this.#prediction = undefined;
      playSound(CRASH);
    } else if (!this.#host.replay)
      announce(`${nameText(this.#personAt(snake.seat))}: ${t("snake.out")}`);
  }

  #showScores() {
    fill(this.#scores, scores(this.#model.state, this.#seat, this.#personAt));
    // Nobody should have to watch bots finish.
    const { snakes } = this.#model.state;
    const personAlive = this.#players.some(({ seat, bot }) => !bot && snakes[seat ?? -1]?.alive);
    const watchedOut = !personAlive && Boolean(this.#own) && !isSolo(this.#model.state);
    this.#skip.hidden = this.#over || !watchedOut || !this.#host.mayInterrupt();
    this.#pad.hidden = !this.#own || this.#over;
    this.#root.classList.toggle("steering", Boolean(this.#prediction));
    const mayPause = Boolean(this.#prediction) && isSolo(this.#model.state) && !this.#host.inEvent;
    this.#pause.show(this.#model.state, { over: this.#over, mayPause });
  }

  /** Whole device pixels a cell, so that the canvas and the chequers behind it agree. */
  #fit() {
    if (!this.#model) return;
    const { width, height } = this.#model.state;
    const { clientWidth, clientHeight } = this.#space;
    const fits = Math.min(clientWidth / width, clientHeight / height, MAX_CELL_PX);
    const cell = Math.max(1, Math.floor(fits * devicePixelRatio));
    Object.assign(this.#canvas, { width: width * cell, height: height * cell });
    const sizes = { cell: `${cell / devicePixelRatio}px`, columns: width, rows: height };
    for (const [name, size] of Object.entries(sizes)) {
      this.#board.style.setProperty(`--${name}`, String(size));
    }
    this.#draw(this.#host.now());
    this.#redraw();
  }

  #redraw() {
    this.#drawnAt = Number.NaN;
    this.#frameId ||= requestAnimationFrame(this.#frame);
  }

  #frame = () => {
    const now = this.#host.now();
    if (now !== this.#drawnAt) this.#draw(now);
    this.#drawnAt = now;
    const moving = !this.#halted || this.#bursts.length > 0;
    this.#frameId = moving ? requestAnimationFrame(this.#frame) : 0;
  };

  /** Every seat's, at one moment: ahead of the diffs for someone who steers. @param {number} now */
  #poses(now) {
    const { state } = this.#model;
    if (!this.#prediction || this.#halted) {
      const heard = this.#halted ? Infinity : this.#clock.heard(now);
      return state.snakes.map((snake) => toldPose(this.#model, snake, heard));
    }
    const position = this.#clock.ahead(now, this.#host.latency());
    const { tick, field } = this.#prediction.pose(position);
    this.#shown = { tick, due: Math.floor(position) };
    return field;
  }

  /** @param {Snake} snake @param {Pose} pose @param {boolean} still @returns {Figure} */
  #figure(snake, pose, still) {
    const { state } = this.#model;
    const counting = state.starts_in_ms !== undefined && snake.alive;
    const prediction = snake === this.#own ? this.#prediction : undefined;
    if (still && snake.alive) pose.progress = 1;
    if (prediction && counting && pose.tick === state.tick) pose.dir = prediction.nextDir;
    const deadTicks = state.tick - (snake.tick ?? state.tick);
    const person = prediction
      ? { name: t("snake.you"), twin: undefined }
      : this.#personAt(snake.seat);
    return {
      pose,
      color: snakeColor(state, snake.seat),
      dead: !snake.alive,
      opacity: snake.alive ? 1 : 0.75 * (1 - deadTicks / FADE_TICKS),
      marked: counting && Boolean(prediction),
      label: counting && !isSolo(state) ? markedName(person) : "",
      twin: person.twin,
    };
  }

  /** @param {number} now */
  #draw(now) {
    const { state } = this.#model;
    if (this.#awaited.length > 0) this.#clock.reset(state, now);
    const still = reducedMotion();
    const poses = this.#poses(now);
    const figures = state.snakes
      .map((snake) => this.#figure(snake, /** @type {Pose} */ (poses[snake.seat]), still))
      .filter(({ opacity }) => opacity > 0)
      .sort((a, b) => a.opacity - b.opacity);
    const eaten = figures.flatMap(({ pose }) => pose.eaten);
    const closesIn = (state.closes_on_tick ?? Infinity) - state.tick;
    const margin = marginAt(state, Math.max(...poses.map(({ tick }) => tick)));
    const closing = !this.#over && closesIn <= WALL_WARNING_TICKS;
    this.#bursts = this.#bursts.filter(({ at }) => now - at < BURST_MS);
    paint(/** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d")), {
      state: { ...state, margin },
      food: state.food.filter((cell) => !eaten.includes(cell)),
      figures,
      bursts: this.#bursts.map((burst) => ({ ...burst, age: (now - burst.at) / BURST_MS })),
      closing: closing && margin === (state.margin ?? 0),
      pulse: still ? 0.5 : 0.5 + 0.5 * Math.sin((2 * Math.PI * now) / PULSE_MS),
    });
    this.#describe(poses);
    this.#showCountdown(now);
    refill(this.#note, this.#noteText(closing));
  }

  /** What the canvas shows, for whoever cannot read pixels. @param {Pose[]} poses */
  #describe(poses) {
    const { dataset } = this.#board;
    const heads = poses.map(({ body }) => String(headOf(body)));
    Object.assign(dataset, { tick: this.#model.state.tick, heads: heads.join(" ") });
    if (this.#prediction) dataset.head = heads[this.#prediction.snake.seat];
  }

  /** @param {number} now */
  #showCountdown(now) {
    const { tick, tick_ms, starts_in_ms } = this.#model.state;
    const leftMs = (tick + 1 - this.#clock.heard(now)) * tick_ms;
    const counting = starts_in_ms !== undefined && !this.#over && this.#shown.tick === tick;
    const text =
      counting && this.#awaited.length === 0 ? String(Math.max(1, Math.ceil(leftMs / 1000))) : "";
    if (text && text !== this.#count.textContent && !this.#host.replay) playSound("tick");
    refill(this.#count, text);
  }

  /** @param {boolean} closing */
  #noteText(closing) {
    const { state } = this.#model;
    const own = this.#own;
    if (this.#over) return "";
    if (this.#awaited.length > 0)
      return sentence("snake.awaited", this.#awaited.map(this.#personAt));
    const deadMs = (state.tick - (own?.tick ?? -Infinity)) * state.tick_ms;
    if (own && deadMs < DEATH_NOTE_MS) return deathText(own, this.#personAt);
    if (closing && !state.margin) return t("snake.closing");
    if (!own || !isSolo(state) || state.starts_in_ms === undefined) return "";
    return t(matchMedia("(pointer: coarse)").matches ? "snake.hint.touch" : "snake.hint.keys");
  }
}
