// Sends a player's moves, and shows their effect before the server has answered.
import { canMark, canOpen, isNumber } from "./board/grid.js";

/**
 * @typedef {import("./forecast.js").Play} Play
 * @typedef {object} MovePorts
 * @property {import("../types.js").ViewHost["send"]} send
 * @property {() => number} now
 * @property {(cells: number[], played?: boolean) => void} changed These cells look different;
 *   `played` if a click or chord has just done that.
 * @property {(refusal: import("../../net/types.js").Refusal) => void} refused
 */

/** A guess lost with the connection is sent again, unless the player will have forgotten it. */
const RESEND_GUESS_WITHIN_MS = 15_000;
/** Under the burst that the server allows a socket. */
const MOST_UNANSWERED = 500;
/** The board or the connection notice already shows these. */
const EVIDENT = "offline stale_match not_playing not_started paused frozen finished not_your_turn";

/** One for each match. */
export class Moves {
  /** Still shown, and waiting for the connection. @type {{play: Play, expires: number}[]} */
  #unsent = [];
  #ports;

  /** @param {import("./model.js").Model} model @param {MovePorts} ports */
  constructor(model, ports) {
    this.model = model;
    this.#ports = ports;
  }

  /** Cells that stay pressed until their move is answered. */
  get opening() {
    return this.model.awaited;
  }

  /** Carries on with a later snapshot of the match. @param {import("./model.js").Model} model */
  follow(model) {
    for (const play of this.model.plays) model.expect(play);
    this.model = model;
  }

  /** The cells that a press sinks. @param {number} index @param {boolean} around */
  pressedBy(index, around) {
    const { model } = this;
    const chording = model.state.mode !== "duel" && (around || isNumber(model.cell(index)));
    const cells = chording ? [index, ...model.grid.neighbours(index)] : [index];
    return cells.filter((cell) => canOpen(model.cell(cell)));
  }

  /** @param {number} index */
  open(index) {
    // A click that counts on the safe start must not become a guess because a friend was quicker.
    const { mode, status } = this.model.state;
    const type = mode === "coop" && status === "ready" ? "first_click" : "click";
    if (canOpen(this.model.cell(index))) this.#play({ type, index });
    else this.chord(index);
  }

  /** @param {number} index */
  chord(index) {
    const { model } = this;
    if (model.state.mode !== "duel" && isNumber(model.cell(index)))
      this.#play({ type: "chord", index });
  }

  /** @param {number} index @param {boolean} questions @returns {import("./forecast.js").Mark | null} */
  mark(index, questions) {
    const { model } = this;
    if (model.state.mode === "duel" || !canMark(model.cell(index))) return null;
    const mark = model.nextMark(index, questions);
    this.#play({ type: "flag", index, mark });
    return mark;
  }

  /** Every move names its result, so one that did arrive changes nothing the second time. */
  resend() {
    for (const { play, expires } of this.#unsent.splice(0)) {
      if (this.#ports.now() < expires) this.#send(play, expires);
      else this.#ports.changed(this.model.settle(play));
    }
  }

  /** @param {Play} play */
  #play(play) {
    if (this.model.plays.size >= MOST_UNANSWERED) return this.#ports.refused({ code: "offline" });
    const cells = this.model.expect(play);
    this.#ports.changed(cells, !play.mark);
    const guess = !play.mark && [play.index, ...cells].some((cell) => this.opening.has(cell));
    this.#send(play, guess ? this.#ports.now() + RESEND_GUESS_WITHIN_MS : Infinity);
  }

  /** @param {Play} play @param {number} expires */
  async #send(play, expires) {
    const { index, ...fields } = play;
    const move = { ...fields, ...this.model.grid.point(index) };
    const reply = await this.#ports.send(move, { quiet: true });
    if (reply.type === "error" && reply.code === "offline") {
      this.#unsent.push({ play, expires });
      return;
    }
    this.#ports.changed(this.model.settle(play));
    if (reply.type === "error" && !EVIDENT.split(" ").includes(reply.code))
      this.#ports.refused(reply);
  }
}
