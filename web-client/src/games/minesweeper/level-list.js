// The list of levels beside the board. Choosing one starts a board; looking through them does not.
import { h, refill } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { addIcons, icon } from "../../ui/icons.js";
import { atLevel, describe, LEVELS } from "./options.js";

addIcons({ enter: "M19 6v8H6M10 10l-4 4 4 4" });

/** @param {string} level */
function levelOption(level) {
  const { width, height, mines } = LEVELS[level];
  const note = level === "classic" ? `: ${t("mines.classic.about")}` : "";
  // A phone's list cuts a long line.
  const details = matchMedia("(pointer: coarse), (max-width: 520px)").matches
    ? `${width}×${height}/${mines}`
    : `(${width}×${height}, ${t("mines.count", { n: mines })})${note}`;
  return h("option", { value: level }, `${t(`mines.${level}`)} ${details}`);
}

export class LevelList {
  #current = h("option", { value: "", hidden: true });
  /** Shows the level's bare name, under the unseen list. */
  #name = h("span", { "aria-hidden": true });
  #sign = icon("down");
  #list = h(
    "select",
    { "aria-label": t("field.level") },
    this.#current,
    Object.keys(LEVELS).map(levelOption),
    h("option", { value: "custom" }, `${t("mines.custom")}…`),
  );
  element = h("span", { class: "button mines-level" }, [this.#name, this.#sign], this.#list);
  /** Whether keys have moved to a level that is not yet chosen. */
  #browsing = false;
  #inKeyPress = false;
  #view;
  #openCustom;

  /** @param {import("./view.js").MinesweeperView} view @param {() => void} openCustom */
  constructor(view, openCustom) {
    this.#view = view;
    this.#openCustom = openCustom;
    const list = this.#list;
    list.addEventListener("keydown", (event) => this.#onKey(event));
    list.addEventListener("keypress", (event) => this.#onKey(event));
    list.addEventListener("change", () => (this.#inKeyPress ? this.#browse() : this.#choose()));
    list.addEventListener("pointerdown", () => this.#revert());
    list.addEventListener("blur", () => this.#revert());
  }

  update() {
    const { model, room, maySetUp } = this.#view;
    const { fixed } = model.state;
    const { level, width, height, mines, daily } = room.options;
    this.#list.disabled = !maySetUp;
    if (this.#browsing && maySetUp) return;
    this.#setBrowsing(false);
    this.#current.text = fixed ? t("mines.given") : describe({ width, height, mines, daily });
    this.#list.value = level in LEVELS && !fixed ? level : "";
    this.#showName();
  }

  /** @param {boolean} browsing */
  #setBrowsing(browsing) {
    if (browsing === this.#browsing) return;
    this.#browsing = browsing;
    const sign = icon(browsing ? "enter" : "down");
    this.#sign.replaceWith(sign);
    this.#sign = sign;
  }

  #showName() {
    const { value } = this.#list;
    refill(this.#name, value ? t(`mines.${value}`) : this.#current.text);
  }

  /** A closed list changes at each arrow or letter, just as at a choice. @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") this.#revert();
    else if (event.key !== "Enter" && event.key !== " ") {
      this.#inKeyPress = true;
      setTimeout(() => {
        this.#inKeyPress = false;
      });
    } else if (this.#browsing) {
      event.preventDefault();
      this.#choose();
    }
  }

  #browse() {
    this.#setBrowsing(true);
    this.#showName();
  }

  #revert() {
    if (!this.#browsing) return;
    this.#setBrowsing(false);
    this.update();
  }

  #choose() {
    const level = this.#list.value;
    this.#setBrowsing(false);
    this.update();
    if (level === "custom") this.#openCustom();
    else this.#view.play(atLevel(this.#view.room.options, level));
  }
}
