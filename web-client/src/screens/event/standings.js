// Everyone's standing, with each round's points.

import { currentPlayer } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag } from "../../ui/names.js";
import { Pager } from "./pager.js";
import { rankTag } from "./rank.js";

/** @typedef {import("./types.js").Standing} Standing */

addStrings({
  "event.player": ["Player", "플레이어"],
  "event.round.short": ["R{n}", "{n}R"],
});

const PAGE_SIZE = 50;

/** @param {string} id */
export const isOwn = (id) => id === currentPlayer()?.id;

/** @param {Standing} standing @param {number[]} rounds */
function row({ rank, player, points, scores }, rounds) {
  const you = isOwn(player.id) && h("span", { class: "badge" }, t("event.you"));
  return h(
    "tr",
    { "data-player": player.id, "aria-current": you ? "true" : null },
    h("td", null, rankTag(rank, points)),
    h("th", { scope: "row" }, h("span", null, nameTag(player), you)),
    h("td", null, h("b", null, points)),
    rounds.map((n) => h("td", { class: "dim" }, scores[n - 1] ?? "–")),
  );
}

export class StandingsTable {
  #body = h("tbody");
  #pager = new Pager(PAGE_SIZE, () => this.#draw());
  #standings;
  #rounds;

  /** @param {import("./types.js").GameEvent} event */
  constructor({ standings, round }) {
    this.#standings = standings;
    this.#rounds = Array.from({ length: round }, (_, index) => index + 1);
    const titles = [t("event.rank"), t("event.player"), t("event.points")];
    const heads = [...titles, ...this.#rounds.map((n) => t("event.round.short", { n }))].map(
      (title) => h("th", { scope: "col" }, title),
    );
    const head = h("thead", null, h("tr", null, heads));
    const table = h("table", { class: "table event-standings" }, head, this.#body);
    const scroller = { class: "event-scroller", role: "group", tabindex: 0 };
    this.element = h(
      "div",
      { class: "stack" },
      this.#pager.search,
      h("div", { ...scroller, "aria-label": t("event.standings") }, table),
      this.#pager.element,
    );
    this.#draw();
  }

  /** One's own row stands above a page that lacks it. */
  #draw() {
    const shown = this.#pager.cut(this.#standings, ({ player }) => [player.name]);
    const own = this.#standings.find(({ player }) => isOwn(player.id));
    const pinned = own && !shown.includes(own) && !this.#pager.search.value ? [own] : [];
    this.#body.classList.toggle("pinned", pinned.length > 0);
    fill(
      this.#body,
      [...pinned, ...shown].map((standing) => row(standing, this.#rounds)),
    );
  }
}
