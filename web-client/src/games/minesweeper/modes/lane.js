// One progress bar of a race. Every racer's move updates them all, so it touches only what changed.

import { seatColor } from "../../../ui/colors.js";
import { fill, h, refill } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { nameTag, nameText } from "../../../ui/names.js";

addStrings({ "mines.race.watch": ["Show {name}’s board", "{name} 님의 판 보기"] });

/**
 * @typedef {object} Racer
 * @property {number} seat
 * @property {number} place
 * @property {import("../../../ui/names.js").Named} person
 * @property {boolean} marked Theirs is the board on screen.
 * @property {string} share
 * @property {string} figure
 */

export class Lane {
  #label = h("span");
  #figure = h("b");
  #bar = h("i");
  #seat = 0;
  #who = "";
  #share = "";
  #watch;

  /** @param {((seat: number) => void) | null} watch Null while the boards are secret. */
  constructor(watch) {
    this.#watch = watch;
    this.element = h(
      watch ? "button" : "div",
      { class: "mines-lane", ...(watch && { onclick: () => watch(this.#seat) }) },
      [this.#label, this.#figure, h("span", { class: "mines-meter" }, this.#bar)],
    );
  }

  /** @param {Racer} racer */
  show({ seat, place, person, marked, share, figure }) {
    const name = nameText(person);
    const who = `${seat} ${place} ${name}`;
    if (who !== this.#who) {
      this.#who = who;
      this.#seat = seat;
      this.element.style.setProperty("--seat", seatColor(seat));
      this.element.title = this.#watch ? t("mines.race.watch", { name }) : name;
      fill(this.#label, `${place}. `, nameTag(person));
    }
    if (share !== this.#share) this.#bar.style.width = share;
    this.#share = share;
    refill(this.#figure, figure);
    this.element.classList.toggle("own", marked);
  }
}
