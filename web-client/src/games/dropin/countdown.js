// The timers in a state, counted down by the host's clock, which a replay may stop or speed up.
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";

const TICK_MS = 100;
const URGENT_SECONDS = 5;

export class Countdowns {
  /** @type {Map<string, number>} */
  #endsAt = new Map();
  /** The seconds that were last shown as urgent. */
  #warned = 0;
  #interval = 0;
  #root;
  #now;
  #warn;

  /**
   * @param {HTMLElement} root
   * @param {() => number} now
   * @param {() => void} warn Called once for each of the last seconds.
   */
  constructor(root, now, warn) {
    this.#root = root;
    this.#now = now;
    this.#warn = warn;
  }

  /** @param {Record<string, unknown>} fields As they have just arrived. */
  read(fields) {
    for (const [field, left] of Object.entries(fields)) {
      if (typeof left === "number") this.#endsAt.set(field, this.#now() + left);
      else this.#endsAt.delete(field);
    }
  }

  clear() {
    this.#endsAt.clear();
    clearInterval(this.#interval);
    this.#interval = 0;
  }

  /** @param {string} field */
  left = (field) => {
    const endsAt = this.#endsAt.get(field);
    return endsAt === undefined ? null : Math.max(0, endsAt - this.#now());
  };

  /** @param {string} field @param {number} [seconds] */
  element = (field, seconds) => {
    if (this.left(field) === null) return null;
    const data = { "data-field": field, "data-seconds": seconds || null };
    const element = h("span", { class: "dropin-countdown", role: "timer", ...data });
    this.#show(element);
    this.#interval ||= setInterval(() => this.#tick(), TICK_MS);
    return element;
  };

  #tick() {
    const shown = [...this.#root.querySelectorAll(".dropin-countdown")];
    const [urgent = 0] = shown.map((each) => this.#show(/** @type {HTMLElement} */ (each)));
    if (urgent > 0 && urgent !== this.#warned) this.#warn();
    this.#warned = urgent;
    if (shown.length > 0) return;
    clearInterval(this.#interval);
    this.#interval = 0;
  }

  /** @param {HTMLElement} element @returns {number} The seconds left if they are urgent, else 0. */
  #show(element) {
    const left = this.left(element.dataset.field ?? "") ?? 0;
    const whole = Number(element.dataset.seconds ?? Number.POSITIVE_INFINITY);
    const n = Math.ceil(left / 1000);
    const urgent = n <= Math.min(URGENT_SECONDS, whole / 3);
    const minutes = `${Math.floor(n / 60)}:${String(n % 60).padStart(2, "0")}`;
    const text = n < 100 ? t("dropin.seconds", { n }) : minutes;
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("urgent", urgent);
    element.style.setProperty("--share", Math.min(1, left / 1000 / whole).toFixed(3));
    return urgent ? n : 0;
  }
}
