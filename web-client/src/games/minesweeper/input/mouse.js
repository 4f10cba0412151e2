// What the mouse's buttons mean. It is fed the mask of held buttons rather than presses and
// releases, so a release that the page never saw cannot leave a cell pressed.
import { NO_CELL } from "../board/grid.js";

/**
 * @typedef {object} Hands what any kind of input can do to a cell
 * @property {(index: number) => void} open opens a covered cell, or chords on a number
 * @property {(index: number) => void} chord
 * @property {(index: number) => void} mark
 * @property {(index: number, around?: boolean) => void} press shows what letting go would open
 */

export const LEFT = 1;
export const RIGHT = 2;
export const MIDDLE = 4;

export class Mouse {
  #held = 0;
  /** "spent" lasts from a chord's first release to its last. @type {"idle" | "open" | "chord" | "spent"} */
  #gesture = "idle";
  #hands;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
  }

  /** @param {number} buttons as in MouseEvent @param {number} index the cell under the pointer */
  update(buttons, index) {
    const down = buttons & ~this.#held;
    const up = this.#held & ~buttons;
    this.#held = buttons;
    if (up) this.#release(index);
    if (down && (buttons & MIDDLE || (buttons & LEFT && buttons & RIGHT))) this.#gesture = "chord";
    else if (down & LEFT) this.#gesture = "open";
    else if (down & RIGHT && index !== NO_CELL) this.#hands.mark(index);
    const pressing = this.#gesture === "open" || this.#gesture === "chord";
    this.#hands.press(pressing ? index : NO_CELL, this.#gesture === "chord");
  }

  cancel() {
    this.#held = 0;
    this.#gesture = "idle";
    this.#hands.press(NO_CELL);
  }

  /** @param {number} index */
  #release(index) {
    if (index !== NO_CELL && this.#gesture === "open") this.#hands.open(index);
    if (index !== NO_CELL && this.#gesture === "chord") this.#hands.chord(index);
    this.#gesture = this.#held ? "spent" : "idle";
  }
}
