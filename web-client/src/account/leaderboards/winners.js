// Below the rows: who won earlier weeks, months or dailies.
import { api } from "../../net/api.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { formatScore, query } from "../format.js";
import { failure, playerLink, section } from "../parts.js";
import { periodName } from "./periods.js";

/** @typedef {import("./periods.js").Dates & {winners: import("../types.js").Row[]}} Won */

addStrings({ "ranks.winners": ["Past winners", "역대 우승자"] });

const PERIODS_AT_ONCE = 6;

/** @param {import("../types.js").Board} board @param {string} period @param {Won} won */
function line(board, period, won) {
  const href = query({ page: "leaderboards", board: board.id, period, date: won.first_date });
  return h(
    "li",
    null,
    h("a", { href }, periodName(period, won)),
    h(
      "div",
      null,
      icon("trophy"),
      won.winners.map(({ player }) => playerLink(player)),
    ),
    h("b", null, formatScore(won.winners[0].score, board.unit)),
  );
}

/**
 * A card that stays hidden until it has something to say.
 * @param {import("../types.js").Board} board
 * @param {string} period Empty for a daily board.
 */
export function pastWinners(board, period) {
  const list = h("ol", { class: "ranks-winners" });
  const foot = h("div", { class: "row" });
  const card = section(t("ranks.winners"), list, foot);
  card.hidden = true;
  /** @param {string} [date] */
  const load = async (date) => {
    const path = `leaderboards/${board.id}/winners${query({ period, date, limit: PERIODS_AT_ONCE })}`;
    try {
      /** @type {{periods: Won[], next: string | null}} */
      const { periods, next } = await api("GET", path);
      const lines = periods.map((won) => line(board, period, won));
      list.append(...lines);
      if (date) lines[0]?.querySelector("a")?.focus({ preventScroll: true });
      fill(foot, next && button(t("account.more"), { kind: "small", onclick: () => load(next) }));
      foot.hidden = !next;
      card.hidden = list.children.length === 0;
    } catch (error) {
      fill(
        foot,
        failure(error, () => load(date)),
      );
      card.hidden = foot.hidden = false;
    }
  };
  load();
  return card;
}
