// The page of an event that is not over.

import { currentPlayer } from "../../net/session.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { markedName, nameTag } from "../../ui/names.js";
import { toastError } from "../../ui/toast.js";
import { readEvent } from "./commands.js";
import { eventHead, openInvite } from "./head.js";
import { newsForStranger, tableHref } from "./news.js";
import { Organiser } from "./organiser.js";
import { OwnCard } from "./own-card.js";
import { Programme } from "./programme.js";
import { rankTag } from "./rank.js";
import { card, keepingFocus, redraw, rowsOf } from "./redraw.js";
import { StandingsTable } from "./standings.js";
import { ServerClock } from "./time.js";

/** @typedef {import("./types.js").EventNews} EventNews */

addStrings({
  "event.leaders": ["Leaders", "선두"],
  "event.arrived": ["Who has come", "참가자"],
  "event.arrived.none": ["Nobody has joined yet.", "아직 참가한 사람이 없어요."],
  "event.arrived.more": ["and {n} more", "외 {n}명"],
  "event.standings.all": ["All standings", "전체 순위"],
  "event.watch.tables": ["Tables to watch", "관전할 테이블"],
});

/** @param {string} code */
async function openStandings(code) {
  const event = await readEvent(code);
  openDialog(t("event.standings"), new StandingsTable(event).element).classList.add("event-wide");
}

/** @param {EventNews} news */
function arrivals({ leaders, players }) {
  const names = leaders.map(({ player }) => h("li", null, nameTag(player)));
  const rest = players - leaders.length;
  const more = rest > 0 && h("li", { class: "dim" }, t("event.arrived.more", { n: rest }));
  return [
    h("h2", null, t("event.arrived")),
    players > 0
      ? h("ul", { class: "event-chips" }, ...names, more)
      : h("p", { class: "dim" }, t("event.arrived.none")),
  ];
}

/** @param {EventNews} news */
function leaderList({ leaders, code }) {
  const rows = leaders.map(({ rank, player, points }) =>
    h(
      "li",
      { "aria-current": player.id === currentPlayer()?.id || null },
      rankTag(rank, points),
      nameTag(player),
      h("b", null, points),
    ),
  );
  const all = button(t("event.standings.all"), {
    kind: "small",
    "data-key": "standings",
    onclick: () => openStandings(code).catch(toastError),
  });
  return [
    h("div", { class: "event-card-head" }, h("h2", null, t("event.leaders")), all),
    h("ol", { class: "event-list event-ranking" }, rows),
  ];
}

export class LiveView {
  #root = h("div", { class: "page event" });
  #head = h("header", { class: "event-head" });
  #leaders = card("leaders");
  #watchList = h("ul", { class: "event-list" });
  #watch = card("watch", h("h2", null, t("event.watch.tables")), this.#watchList);
  #main = h("div", { class: "stack" });
  #side = h("div", { class: "stack" });
  #clock = new ServerClock();
  #programme = new Programme(() => this.#organiser?.refresh());
  /** @type {Organiser | undefined} */
  #organiser;
  #own;

  /** @param {HTMLElement} container @param {string} code */
  constructor(container, code) {
    this.#own = new OwnCard(code, this.#clock);
    this.#main.append(this.#own.element, this.#watch);
    this.#side.append(this.#leaders, this.#programme.element);
    this.#root.append(this.#head, h("div", { class: "event-columns" }, this.#main, this.#side));
    fill(container, this.#root);
  }

  destroy() {
    this.#organiser?.destroy();
  }

  /** @param {EventNews} news */
  show(news) {
    const { code, phase, round, organiser, players, leaders } = news;
    Object.assign(this.#root.dataset, { code, phase, round });
    this.#clock.set(news.now);
    const organises = organiser.id === currentPlayer()?.id;
    keepingFocus(() => {
      this.#assignRole(news, organises);
      this.#own.show(news, organises);
      // The organiser's comes from their poll, which shows their own changes at once.
      if (!organises || !this.#head.firstChild) this.#showPlan(news, organises);
      this.#leaders.hidden = organises;
      const ranked = leaders.some(({ points }) => points > 0);
      redraw(this.#leaders, [leaders, players], () => (ranked ? leaderList(news) : arrivals(news)));
      this.#showTables(news, organises);
    });
  }

  /** @param {EventNews} news @param {boolean} organises */
  #showPlan(news, organises) {
    const { code, phase, round, title, organiser, players, rounds } = news;
    redraw(this.#head, [title, organiser, phase, round, rounds.length, players], () =>
      eventHead(news, players, [
        button(t("event.invite"), {
          icon: "invite",
          "data-key": "invite",
          onclick: () => openInvite(code).catch(toastError),
        }),
      ]),
    );
    this.#programme.show(news, organises);
  }

  /** @param {EventNews} news @param {boolean} organises */
  #assignRole({ code }, organises) {
    if (organises && !this.#organiser) {
      this.#organiser = new Organiser(code, this.#clock, (event) =>
        this.#showPlan(newsForStranger(event), true),
      );
      this.#main.prepend(this.#organiser.controls);
      this.#main.append(...this.#organiser.lists);
      this.#side.prepend(this.#organiser.invite);
    } else if (!organises) {
      this.#organiser?.destroy();
      this.#organiser = undefined;
    }
    this.#organiser?.refresh();
  }

  /** @param {EventNews} news @param {boolean} organises They have a list of all the tables. */
  #showTables({ watch, you, code }, organises) {
    const tables = watch.filter(({ room }) => room !== you?.table?.room);
    this.#watch.hidden = organises || tables.length === 0;
    const rooms = tables.map(({ room }) => room);
    rowsOf(this.#watchList, rooms).forEach((row, index) => {
      const { room, number, names, programs = [] } = tables[index];
      const label = t("event.table", { n: number });
      const people = names
        .map((name, at) => markedName({ name, program: programs.includes(at) }))
        .join(", ");
      redraw(row, [label, people], () => [
        h("span", { class: "event-lines" }, h("b", null, label), h("small", null, people)),
        button(t("event.watch"), {
          icon: "eye",
          kind: "small",
          href: tableHref(room, code, true),
          "aria-label": `${t("event.watch")}: ${label}`,
          "data-key": `watch-${number}`,
        }),
      ]);
    });
  }
}
