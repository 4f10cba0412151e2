// What is spelled out beside the table: the rules before a match, and the sums after it.

import { seatColor } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { nameTag } from "../../ui/names.js";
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

/** @param {import("../types.js").Result} result @param {boolean} own */
function workedSum({ seat, player, rank, score, items, chips, left }, own) {
  const name = h("b", { class: "auction-name" }, nameTag(player));
  const terms = runsOf(items).map((items) => h("span", null, run(items), " +"));
  const total = `${t("auction.chips", { n: chips })} = ${number(score)}`;
  return h(
    "li",
    { class: own ? "own" : null, style: { "--seat": seatColor(seat) } },
    h(
      "div",
      null,
      h("span", { class: "auction-rank", "data-rank": rank }, rank),
      name,
      left && h("span", { class: "badge" }, t("auction.left.early")),
      h("strong", null, number(score)),
    ),
    h("p", null, terms, h("span", null, total)),
  );
}

/** @param {import("../types.js").Over} over @param {number | null} seat */
export function ranking({ results, summary }, seat) {
  const sums = [...results]
    .sort((a, b) => a.rank - b.rank)
    .map((result) => workedSum(result, result.seat === seat));
  const hidden = (summary?.hidden ?? []).map(tile);
  return h(
    "div",
    { class: "auction-end" },
    h("ol", null, sums),
    h("p", { class: "auction-unsold" }, h("span", { class: "dim" }, t("auction.hidden")), hidden),
  );
}
