// The turn timer: a bar and a count of seconds.
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { playSound } from "../../ui/sound.js";

const URGENT_SECONDS = 3;

export class TurnClock {
  element = h("span", { class: "auction-clock", role: "timer", hidden: true });
  #now;
  #interval = 0;

  /** @param {() => number} now */
  constructor(now) {
    this.#now = now;
  }

  /** @param {number} leftMs @param {number} wholeMs @param {boolean} audible */
  start(leftMs, wholeMs, audible) {
    this.stop();
    const endsAt = this.#now() + leftMs;
    let shown = Math.ceil(leftMs / 1000);
    const draw = () => {
      const left = Math.max(0, endsAt - this.#now());
      const seconds = Math.ceil(left / 1000);
      const urgent = seconds <= URGENT_SECONDS;
      if (audible && urgent && seconds !== shown) playSound("tick");
      shown = seconds;
      this.element.textContent = t("auction.seconds", { n: seconds });
      this.element.classList.toggle("urgent", urgent);
      this.element.style.setProperty("--share", `${(100 * left) / wholeMs}%`);
    };
    draw();
    this.element.hidden = false;
    this.#interval = setInterval(draw, 100);
  }

  stop() {
    clearInterval(this.#interval);
    this.element.hidden = true;
  }
}
