// Take and Pass: the two buttons, their keys, and what keeps one intention from making two moves.
import { fill, h, isTyping } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { keyName } from "../../ui/keys.js";
import { toast } from "../../ui/toast.js";
import { stake } from "./art.js";
import { changeFrom, signed } from "./model.js";

/** @typedef {"take" | "pass"} MoveName */

/** The taker moves again, often before the second click of a double click has landed. */
const NEW_ITEM_PAUSE_MS = 400;
/** @type {Record<string, MoveName>} */
const KEYS = { t: "take", p: "pass" };

export class Controls {
  #host;
  #onChange;
  #turn = 0;
  #hasTurn = false;
  #hasChips = false;
  #sending = false;
  #pause = 0;
  #listening = new AbortController();
  #notes = { take: h("small"), pass: h("small") };
  #stakes = { take: h("span", { "aria-hidden": true }), pass: h("span", { "aria-hidden": true }) };

  /** @param {import("../types.js").ViewHost} host @param {() => void} onChange */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
    this.buttons = { take: this.#button("take", "T"), pass: this.#button("pass", "P") };
    this.element = h("div", { class: "auction-controls" }, this.buttons.take, this.buttons.pass);
    addEventListener("keydown", (event) => this.#press(event), { signal: this.#listening.signal });
  }

  /** @param {MoveName} move @param {string} key */
  #button(move, key) {
    const label = h(
      "span",
      null,
      t(`auction.${move}`),
      this.#stakes[move],
      h("kbd", { "aria-hidden": true }, key),
    );
    const attributes = {
      type: "button",
      class: `button auction-${move}`,
      "aria-keyshortcuts": key,
    };
    const button = h("button", attributes, label, this.#notes[move]);
    button.addEventListener("click", (event) => this.click(move, event));
    button.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    return button;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const move = KEYS[keyName(event)];
    if (move) this.#play(move);
  }

  /** @param {MoveName} move @param {MouseEvent} event */
  click(move, event) {
    if (event.detail !== 2) this.#play(move);
  }

  /** @param {MoveName} move */
  allows(move) {
    return this.#hasTurn && !this.#sending && !this.#pause && (move === "take" || this.#hasChips);
  }

  /** @param {MoveName} move */
  async #play(move) {
    if (!this.allows(move)) {
      if (this.allows("take")) toast(t("error.no_chips"));
      return;
    }
    this.#sending = true;
    if (move === "take") this.#pause = setTimeout(() => this.#resume(), NEW_ITEM_PAUSE_MS);
    this.#onChange();
    await this.#host.send({ type: move, turn: this.#turn });
    this.#sending = false;
    this.#onChange();
  }

  #resume() {
    this.#pause = 0;
    this.#onChange();
  }

  /** @param {import("./model.js").State} state @param {number | null} seat @param {boolean} online */
  show({ turn, to_move: toMove, item, pot, chips, items }, seat, online) {
    const playing = seat !== null && item !== null && !this.#host.replay;
    this.#turn = turn;
    this.#hasTurn = playing && online && toMove === seat;
    this.#hasChips = Boolean(chips);
    this.element.hidden = !playing;
    if (!playing) return;
    const change = changeFrom(items[seat], item);
    const sum = { item: signed(change), pot, total: signed(change + pot) };
    fill(this.#notes.take, t("auction.take.sum", sum));
    fill(this.#notes.pass, t(chips ? "auction.pass.price" : "auction.pass.broke"));
    fill(this.#stakes.take, stake(change + pot));
    fill(this.#stakes.pass, this.#hasChips && stake(-1));
    this.buttons.take.classList.toggle("gains", change + pot > 0);
  }

  destroy() {
    this.#listening.abort();
    clearTimeout(this.#pause);
  }
}
