// The mine counter, the face and the clock.
import { h, refill, svg } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { formatClock } from "./format.js";
import { keyLabels } from "./settings/key-labels.js";
import { followSettings } from "./settings/live.js";

const EYES = "M14.5 16v2.5M25.5 16v2.5";
const FACES = {
  calm: `${EYES}M13.5 24.5q6.5 6 13 0`,
  tense: `${EYES}M17.5 27a2.5 3 0 1 0 5 0 2.5 3 0 1 0-5 0`,
  won: "M11.5 18q3-5 6 0M22.5 18q3-5 6 0M13 23.5h14q-1 7-7 7t-7-7",
  lost: "M12 14.5l5 5M17 14.5l-5 5M23 14.5l5 5M28 14.5l-5 5M14.5 28.5q5.5-5 11 0",
  asleep: "M11.5 18q3 3 6 0M22.5 18q3 3 6 0M17.5 27h5",
};

/** @param {string} name of an icon @param {string} label @param {HTMLElement} figure */
function gauge(name, label, figure) {
  const caption = h("span", { class: "visually-hidden" }, label);
  return h("div", { class: "mines-gauge", title: label }, icon(name), caption, figure);
}

export class StatusBar {
  #counter = h("b", { class: "mines-counter" });
  #clock = h("b", { class: "mines-clock", role: "timer" });
  #features = svg("path");

  /** @param {() => void} restart */
  constructor(restart) {
    this.face = h(
      "button",
      { type: "button", class: "mines-face", onclick: restart },
      svg("svg", { viewBox: "0 0 40 40", "aria-hidden": true }, this.#features),
    );
    followSettings(this.face, () => {
      this.face.title = t("mines.restart", keyLabels());
      this.face.setAttribute("aria-label", this.face.title);
    });
    this.element = h(
      "div",
      { class: "mines-status" },
      gauge("minesweeper", t("mines.left"), this.#counter),
      this.face,
      gauge("clock", t("mines.time"), this.#clock),
    );
  }

  /** @param {keyof typeof FACES} mood */
  setMood(mood) {
    this.face.dataset.mood = mood;
    this.#features.setAttribute("d", FACES[mood]);
  }

  /** @param {number} count */
  setMinesLeft(count) {
    refill(this.#counter, String(count));
  }

  /** @param {number} ms */
  setTime(ms) {
    refill(this.#clock, formatClock(ms));
  }
}
