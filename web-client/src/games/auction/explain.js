// What is spelled out beside the table: the rules before a match, and the sums after it.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { chip, pile, run, tile } from "./art.js";
import { number, runsOf } from "./model.js";

/** @typedef {import("../../ui/dom.js").Child} Child */

/** @param {import("../types.js").Options} options */
export function rules({ rules: ruleSet = "minus", turn_seconds: n }) {
  /** @param {Child} figure @param {...Child} text */
  const rule = (figure, ...text) =>
    h("li", null, h("span", { "aria-hidden": true }, figure), h("p", null, ...text));
  const secret = h("b", { class: "auction-tile auction-secret" }, "?");
  return h(
    "ul",
    { class: "auction-rules" },
    rule([tile(-3), tile(-35)], t("auction.rule.goal")),
    rule(pile(4), t("auction.rule.turn"), n > 0 && ` ${t("auction.rule.timer", { n })}`),
    rule(run([-17, -18, -19]), t("auction.rule.run")),
    rule([chip(), secret], t(`auction.rule.${ruleSet}`)),
  );
}

/** @param {import("../types.js").Result} result */
export function workedSum({ score, items, chips }) {
  const terms = runsOf(items).map((items) => h("span", null, run(items), " +"));
  const total = `${t("auction.chips", { n: chips })} = ${number(score)}`;
  return h("p", { class: "auction-sum" }, terms, h("span", null, total));
}

/** @param {number[]} items */
export function unsold(items) {
  const label = h("span", { class: "dim" }, t("auction.hidden"));
  return h("p", { class: "auction-unsold" }, label, items.map(tile));
}
