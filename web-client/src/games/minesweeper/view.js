// A match on screen: ties the model to the board, the status bar, the tools and the mode's panel.
import { button } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { fill, h, refill } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { playSound } from "../../ui/sound.js";
import { toastError } from "../../ui/toast.js";
import { endScreen } from "./end/screen.js";
import { Field } from "./field.js";
import { listenToShortcuts } from "./input/shortcuts.js";
import { Model } from "./model.js";
import { Moves } from "./moves.js";
import { noteFor } from "./notes.js";
import { optionsToSend } from "./options.js";
import { soundCells } from "./sounds.js";
import { StatusBar } from "./status-bar.js";
import { lazily, Tools } from "./tools.js";
import { boardFor, sameBoard } from "./untouched.js";

/**
 * What a mode adds above the board. It is the default export of modes/MODE.js.
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {() => void} update The state or the players changed.
 * @property {(now: number) => void} [tick]
 * @property {(message: import("../types.js").Message) => void} [message]
 * @property {() => void} [destroy]
 */

const TICK_MS = 100;

export class MinesweeperView {
  // The first call is always `snapshot`, which sets these three.
  model = /** @type {Model} */ (/** @type {unknown} */ (null));
  moves = /** @type {Moves} */ (/** @type {unknown} */ (null));
  room = /** @type {import("../types.js").Room} */ (/** @type {unknown} */ (null));
  /** @type {number | null} */
  seat = null;
  /** How many moves a replay has shown. */
  step = 0;
  /** Covers the board: the pause, a countdown, a freeze. */
  curtain = h("div", { class: "mines-curtain" });
  /** Who has or had each seat in this match. @type {Map<number, import("../../ui/names.js").Named>} */
  #people = new Map();
  #stop = new AbortController();
  #status = new StatusBar(() => this.restart());
  #note = h("p", { class: "mines-note", role: "status" });
  #panelSlot = h("div", { class: "mines-panel" });
  /** @type {Panel | null} */
  #panel = null;
  /** The board in play, while the next one is shown ahead of the server. @type {Moves | null} */
  #abandoned = null;
  /** Where a practice game begins, if this page saw that. @type {import("./model.js").State | null} */
  #position = null;
  #timer = setInterval(() => this.#tick(), TICK_MS);
  #tools;
  #root;

  /** @param {HTMLElement} container @param {import("../types.js").ViewHost} host */
  constructor(container, host) {
    this.host = host;
    this.field = new Field(this, this.#stop.signal);
    this.#tools = new Tools(this);
    this.#root = h(
      "div",
      { class: "mines", "data-plays-offline": true },
      [this.#tools.setup, this.#status.element, this.#tools.inPlay, this.#panelSlot],
      [this.field.surface.element, this.curtain, this.#note],
    );
    container.append(h("div", { class: "mines-box" }, this.#root));
    listenToShortcuts(this, this.#tools, this.#stop.signal);
  }

  /** Seated in a live match. */
  get playing() {
    return !this.host.replay && this.seat !== null;
  }

  get canMove() {
    const { status, mode, to_move, frozen } = this.model.state;
    if (!this.playing || (status !== "ready" && status !== "playing")) return false;
    if (mode === "duel") return to_move === this.seat;
    return !frozen?.[Number(this.seat)] && !this.cleared;
  }

  /** Whether the board that is shown has been cleared. */
  get cleared() {
    const { state, watched } = this.model;
    return (
      state.status === "won" || typeof state.finished?.[watched ?? this.seat ?? -1] === "number"
    );
  }

  /** Whether the mode has hints and a review. */
  get coached() {
    return this.model.state.mode === "solo" || this.model.state.mode === "coop";
  }

  /** Whether this player may replace the match with another. */
  get maySetUp() {
    return this.model.over ? this.host.isHost() : this.host.mayInterrupt();
  }

  /** @param {number} seat */
  personAt(seat) {
    return this.#people.get(seat) ?? { name: "–" };
  }

  /** Starts a match with these options. @param {import("../types.js").Options} options */
  async play(options) {
    if (!(await this.#mayAbandon())) return false;
    const reply = await this.host.play(optionsToSend(options));
    return reply.type === "ok";
  }

  /** @param {import("../types.js").Snapshot & {step?: number}} snapshot */
  snapshot({ room, seat, state, over, step = 0 }) {
    const fresh = room.match !== this.room?.match;
    const watched = fresh ? null : this.model?.watched;
    Object.assign(this, { room, seat, step, model: new Model(state, this.host.now()) });
    if (typeof watched === "number") this.model.watch(watched);
    if (fresh) this.#position = this.model.untriedPractice ? state : null;
    const foreseen = this.#abandoned !== null;
    if (this.#abandoned && !fresh) this.moves = this.#abandoned;
    this.#abandoned = null;
    if (fresh && !foreseen) this.moves = this.#newMoves();
    else this.moves.follow(this.model);
    if (this.#root.dataset.mode !== state.mode) this.#loadPanel(state.mode);
    // The player may already have moved the focus or the camera on the new board.
    this.field.reset(fresh && !(foreseen && state.status === "ready"));
    if (fresh) this.#people.clear();
    for (const result of over?.results ?? []) this.#people.set(result.seat, result.player);
    this.players(room);
  }

  /**
   * An untouched board needs no server, so it is shown, and played on, while `start` travels.
   * @param {import("../types.js").Options} [options]
   */
  foreseeRestart(options) {
    const { state } = this.model;
    if (!this.playing || !this.coached || state.date) return false;
    const untouched = options
      ? boardFor(options, state)
      : state.practice
        ? this.#position
        : sameBoard(state, this.room.options);
    if (!untouched) return false;
    this.#abandoned ??= this.moves;
    this.model = new Model(untouched, this.host.now());
    this.moves = this.#newMoves();
    this.field.reset(true);
    this.#update();
    return true;
  }

  restartRefused() {
    if (!this.#abandoned) return;
    this.moves = this.#abandoned;
    this.model = this.moves.model;
    this.#abandoned = null;
    this.field.reset(false);
    this.#update();
    this.moves.resend();
  }

  /** @param {import("./model.js").Diff} diff */
  diff(diff) {
    const { model, field } = this;
    const before = { cleared: this.cleared, status: model.state.status };
    const changed = model.apply(diff, this.host.now());
    const own = diff.by === this.seat;
    this.step = diff.step ?? this.step;
    if (before.status === "paused" || model.state.status === "paused") field.repaint(changed);
    else this.#reveal(changed, own);
    if (before.status === "countdown" && model.state.status === "playing") field.lookAtOpening();
    if (this.cleared && !before.cleared) field.celebrate();
    this.#update();
    if (diff.hint && own) this.#showHint(model.grid.index(diff.hint.x, diff.hint.y));
  }

  /** @param {import("../types.js").Room} room */
  players(room) {
    this.room = room;
    // After the end, a seat may go to someone who did not play.
    for (const player of this.model.over ? [] : room.players) {
      if (player.seat !== null) this.#people.set(player.seat, player);
    }
    this.#update();
  }

  /** @param {import("../types.js").Over} over */
  over({ results }) {
    const own = results.find((result) => result.seat === this.seat);
    if (own?.won) playSound("win");
    else if (own && this.model.state.status === "over") playSound("lose");
  }

  /** @param {import("../types.js").Message} message */
  message(message) {
    if (message.type === "ahead") this.#reveal(this.model.learn(message.cells), true);
    else this.#panel?.message?.(message);
  }

  /** @param {boolean} online */
  connection(online) {
    if (online) this.moves.resend();
  }

  /** @param {import("../types.js").Over} over */
  endScreen(over) {
    return endScreen(this, over);
  }

  /** Shows another racer's board. @param {number} seat */
  watch(seat) {
    this.model.watch(seat);
    this.field.reset(false);
    this.#update();
  }

  /** @param {boolean} pressed */
  pressing(pressed) {
    const { status } = this.model.state;
    if (this.cleared) this.#status.setMood("won");
    else if (status === "lost") this.#status.setMood("lost");
    else if (status === "paused") this.#status.setMood("asleep");
    else this.#status.setMood(pressed ? "tense" : "calm");
  }

  cameraMoved() {
    const { columns, rows } = this.field.surface.camera;
    this.#root.style.setProperty("--columns", String(columns));
    this.#root.style.setProperty("--rows", String(rows));
    this.#tools.updateZoom();
  }

  destroy() {
    this.#stop.abort();
    clearInterval(this.#timer);
    this.#panel?.destroy?.();
    this.field.surface.destroy();
  }

  #newMoves() {
    const moves = new Moves(this.model, {
      send: (move, options) => this.host.send(move, options),
      now: () => this.host.now(),
      refused: toastError,
      changed: (cells, played) => {
        // An answer may come for a board that another has replaced.
        if (moves !== this.moves) return;
        if (played) this.#reveal(cells, true);
        else this.field.repaint(cells);
        this.#showMinesLeft();
      },
    });
    return moves;
  }

  /** @param {number[]} cells @param {boolean} own */
  #reveal(cells, own) {
    if (cells.length === 0) return;
    this.field.reveal(cells, own);
    soundCells(
      cells.map((index) => this.model.cell(index)),
      own || this.host.replay,
    );
  }

  /** @param {string} mode */
  #loadPanel(mode) {
    this.#root.dataset.mode = mode;
    this.#panel?.destroy?.();
    this.#panel = null;
    fill(this.#panelSlot);
    fill(this.curtain);
    if (mode === "solo") return;
    lazily(import(`./modes/${mode}.js`), ({ default: ModePanel }) => {
      if (this.#stop.signal.aborted || this.#panel || this.#root.dataset.mode !== mode) return;
      const panel = /** @type {Panel} */ (new ModePanel(this));
      this.#panel = panel;
      fill(this.#panelSlot, panel.element);
      this.#update();
    });
  }

  #update() {
    const { status, mode } = this.model.state;
    if (mode === "solo" && status !== this.#root.dataset.status)
      this.#showPause(status === "paused");
    this.#root.dataset.status = status;
    this.#root.classList.toggle("cleared", this.cleared);
    const { text, rings } = noteFor(this.model);
    refill(this.#note, this.playing || status !== "ready" ? text : "");
    this.field.setRings(rings);
    this.#showMinesLeft();
    this.#status.face.disabled = !this.#mayRestart;
    this.pressing(false);
    this.#tools.update();
    this.#panel?.update();
    this.#tick();
  }

  #showMinesLeft() {
    this.#status.setMinesLeft(this.cleared ? 0 : this.model.minesLeft);
  }

  /** @param {boolean} paused */
  #showPause(paused) {
    if (!paused) return fill(this.curtain);
    const onclick = () => this.#tools.pause();
    const resume = button(t("mines.resume"), { icon: "play", kind: "primary", onclick });
    fill(this.curtain, h("h2", null, t("mines.paused")), this.playing && resume);
  }

  /** @param {number} index */
  #showHint(index) {
    this.field.moveFocusTo(index);
    // Where the note floats over the board, it keeps to the half that the hint is not in.
    const { camera } = this.field.surface;
    this.#note.classList.toggle("high", camera.cellCorner(index).y > camera.view.height / 2);
  }

  #tick() {
    if (!this.model) return;
    const now = this.host.now();
    const finished = this.model.state.finished?.[this.model.watched ?? this.seat ?? -1];
    this.#status.setTime(finished ?? this.model.elapsedMs(now));
    this.#panel?.tick?.(now);
  }

  get #mayRestart() {
    if (this.host.inEvent) return false;
    return (
      !this.model.state.date && (this.host.mayInterrupt() || (this.playing && this.model.over))
    );
  }

  /** A slip of the hand must not cost the others their board. */
  async #mayAbandon() {
    const others = this.room.players.some(
      ({ seat, bot }) => seat !== null && seat !== this.seat && !bot,
    );
    if (!others || this.model.state.status !== "playing") return true;
    return confirmDialog(t("mines.abandon"), t("mines.abandon.about"), t("mines.abandon.yes"));
  }

  async restart() {
    if (this.#mayRestart && (await this.#mayAbandon())) this.host.restart();
  }
}
