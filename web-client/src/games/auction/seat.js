// One player's place at the table.

import { seatColor } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag, nameText } from "../../ui/names.js";
import { chip, run } from "./art.js";
import { adjoins, number, runsOf, scoreOf, trendOf } from "./model.js";

/** @param {string} name @param {string} label */
const mark = (name, label) =>
  h("span", { role: "img", "aria-label": label, title: label }, icon(name));

export class Seat {
  /** Where the rocket waits while this player decides. */
  dock = h("div", { class: "auction-dock" });
  purse = h("span", { class: "auction-purse" });
  hand = h("div", { class: "auction-hand" });
  #who = h("div", { class: "auction-who" });
  #total = h("span", { class: "auction-total" });

  /** @param {number} index @param {boolean} own */
  constructor(index, own) {
    this.index = index;
    this.own = own;
    const head = h("div", { class: "auction-head" }, this.#who, this.purse, this.#total);
    this.element = h(
      "div",
      {
        class: `auction-seat ${own ? "own" : ""}`,
        "data-seat": index,
        style: { "--seat": seatColor(index) },
      },
      this.dock,
      h("div", { class: "auction-panel" }, head, this.hand),
    );
  }

  /**
   * @param {import("../../ui/names.js").Named} person
   * @param {import("../types.js").RoomPlayer} [player] If they are still in the seat.
   */
  showPlayer(person, player) {
    const away = player?.online === false && mark("clock", t("auction.away"));
    fill(
      this.#who,
      h("b", { class: "auction-name", title: nameText(person) }, nameTag(person)),
      this.own && h("span", { class: "visually-hidden" }, t("auction.you")),
      player?.bot ? mark("bot", t("auction.bot")) : away,
    );
  }

  /** @param {import("./model.js").State} state @param {number | null} chips Null if secret. */
  show(state, chips) {
    const items = state.items[this.index];
    const runs = runsOf(items).map((items) => {
      const element = run(items);
      element.classList.toggle("adjoins", adjoins(items, state.item));
      element.dataset.items = items.join(" ");
      return element;
    });
    this.element.classList.toggle("to-move", state.to_move === this.index);
    fill(this.hand, runs.length > 0 ? runs : h("small", null, t("auction.empty")));
    this.purse.hidden = chips === null;
    this.purse.classList.toggle("broke", chips === 0);
    fill(this.purse, chips !== null && [chip(), t("auction.chips", { n: chips })]);
    const score = scoreOf(items, chips ?? 0);
    fill(
      this.#total,
      h("small", null, t(chips === null ? "auction.items" : "auction.score")),
      h("b", { "data-trend": trendOf(score) }, number(score)),
    );
  }

  /** @param {number} item */
  runWith(item) {
    return this.hand.querySelector(`[data-items~="${item}"]`) ?? this.hand;
  }

  /** Where this player's chips come from and go to. */
  get pocket() {
    return this.purse.firstElementChild ?? this.#who;
  }
}
