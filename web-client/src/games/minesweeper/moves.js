// Sends a player's moves, and shows their effect before the server has answered.
import { canMark, canOpen, FLAG, HIT, isNumber } from "./board/grid.js";

/**
 * @typedef {import("../types.js").Message} Message
 * @typedef {object} MovePorts
 * @property {import("../types.js").ViewHost["send"]} send
 * @property {() => number} now
 * @property {(cells: number[]) => void} changed These cells look different.
 * @property {(refusal: import("../../net/types.js").Refusal) => void} refused
 */

/** A move lost with the connection is sent again, unless the player will have forgotten it. */
const RESEND_WITHIN_MS = 15_000;
const MOST_UNSENT = 200;
/** The board or the connection notice already shows these. */
const EVIDENT = "offline stale_match not_playing not_started paused frozen finished not_your_turn";

/** One for each match. */
export class Moves {
  /** Cells that stay pressed until their move is answered. @type {Set<number>} */
  opening = new Set();
  /** @type {{move: Message, at: number}[]} */
  #unsent = [];
  #ports;

  /** @param {import("./model.js").Model} model @param {MovePorts} ports */
  constructor(model, ports) {
    this.model = model;
    this.#ports = ports;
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
    if (canOpen(this.model.cell(index))) this.#sendOpening(type, index, [index]);
    else this.chord(index);
  }

  /** @param {number} index */
  chord(index) {
    const { model } = this;
    if (model.state.mode === "duel" || !isNumber(model.cell(index))) return;
    const around = model.grid.neighbours(index).map((cell) => model.cell(cell));
    const known = around.filter((cell) => cell === FLAG || cell === HIT).length;
    const satisfied = known === Number(model.cell(index));
    this.#sendOpening("chord", index, satisfied ? this.pressedBy(index, true) : []);
  }

  /** @param {number} index @param {boolean} questions @returns {import("./model.js").Mark | null} */
  mark(index, questions) {
    const { model } = this;
    if (model.state.mode === "duel" || !canMark(model.cell(index))) return null;
    const mark = model.nextMark(index, questions);
    const settle = model.expectMark(index, mark);
    this.#ports.changed([index]);
    this.#send({ type: "flag", ...model.grid.point(index), mark }).then(() => {
      settle();
      this.#ports.changed([index]);
    });
    return mark;
  }

  /** Every move names its result, so one that did arrive changes nothing the second time. */
  resend() {
    for (const { move, at } of this.#unsent.splice(0)) {
      if (this.#ports.now() - at < RESEND_WITHIN_MS) this.#send(move, at);
    }
  }

  /** @param {string} type @param {number} index @param {number[]} cells */
  async #sendOpening(type, index, cells) {
    for (const cell of cells) this.opening.add(cell);
    this.#ports.changed(cells);
    await this.#send({ type, ...this.model.grid.point(index) });
    for (const cell of cells) this.opening.delete(cell);
    this.#ports.changed(cells);
  }

  /** @param {Message} move */
  async #send(move, at = this.#ports.now()) {
    const reply = await this.#ports.send(move, { quiet: true });
    if (reply.type === "ok") return;
    if (reply.code === "offline" && this.#unsent.length < MOST_UNSENT)
      this.#unsent.push({ move, at });
    if (!EVIDENT.split(" ").includes(reply.code)) this.#ports.refused(reply);
  }
}
