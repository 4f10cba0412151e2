// What the mouse's buttons mean. It is fed the mask of held buttons rather than presses and
// releases, so a release that the page never saw cannot leave a cell pressed.
import { NO_CELL } from "../board/grid.js";
import { settings } from "../settings/values.js";

/**
 * @typedef {object} Hands what any kind of input can do to a cell
 * @property {(index: number, reach: Reach) => void} open
 * @property {(index: number) => void} chord
 * @property {(index: number) => void} mark
 * @property {(index: number, reach?: Reach) => void} press shows what letting go would open
 * @typedef {"cell" | "either" | "around"} Reach "either" is a covered cell, or around a number
 */

export const LEFT = 1;
export const RIGHT = 2;
export const MIDDLE = 4;

export class Mouse {
  #held = 0;
  /** What is yet to be done. A chord is done at its first release. @type {"none" | "open" | "chord"} */
  #gesture = "none";
  #hands;
  #settings;

  /** @param {Hands} hands @param {Pick<typeof settings, "chord" | "openOn">} [ways] */
  constructor(hands, ways = settings) {
    this.#hands = hands;
    this.#settings = ways;
  }

  /** @param {number} buttons as in MouseEvent @param {number} index the cell under the pointer */
  update(buttons, index) {
    const down = buttons & ~this.#held;
    const up = this.#held & ~buttons;
    this.#held = buttons;
    // With no chords, each button is on its own.
    const chords = this.#settings.chord !== "off";
    if (chords ? up : up & LEFT) this.#finish(index);
    const both = buttons & LEFT && buttons & RIGHT;
    if (down && chords && (buttons & MIDDLE || both)) this.#gesture = "chord";
    else if (down & LEFT) this.#gesture = "open";
    else if (down & RIGHT && index !== NO_CELL) this.#hands.mark(index);
    if (this.#settings.openOn === "press") this.#finish(index);
    this.#hands.press(this.#gesture === "none" ? NO_CELL : index, this.#reach);
  }

  cancel() {
    this.#held = 0;
    this.#gesture = "none";
    this.#hands.press(NO_CELL);
  }

  /** @returns {Reach} */
  get #reach() {
    if (this.#gesture === "chord") return "around";
    return this.#settings.chord === "left" ? "either" : "cell";
  }

  /** @param {number} index */
  #finish(index) {
    if (index !== NO_CELL && this.#gesture === "open") this.#hands.open(index, this.#reach);
    if (index !== NO_CELL && this.#gesture === "chord") this.#hands.chord(index);
    this.#gesture = "none";
  }
}
