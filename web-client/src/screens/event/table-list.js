// The organiser's list of the round's tables, with those still in play first.
import { button } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h, refill } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { markedName } from "../../ui/names.js";
import { tableHref } from "./news.js";
import { Pager } from "./pager.js";
import { card, redraw, rowsOf } from "./redraw.js";
import { isOwn } from "./standings.js";

/** @typedef {import("./types.js").Table} Table */

addStrings({
  "event.tables": ["Tables of round {n}", "{n}라운드 테이블"],
  "event.tables.gathering": ["gathering", "모이는 중"],
  "event.tables.playing": ["playing", "진행 중"],
  "event.tables.over": ["finished", "끝남"],
  "event.tables.end": ["End", "종료"],
  "event.tables.end.title": ["End table {n}", "{n}번 테이블 종료"],
  "event.tables.end.about": [
    "Its game stops, and the players rank as they stand now. Where scores are hidden or missing they rank equal, and an unfinished solo board is a loss.",
    "게임을 멈추고 지금 상황대로 순위를 매겨요. 점수가 없거나 비밀인 게임은 모두 같은 순위가 되고, 혼자 풀던 판은 패배로 처리돼요.",
  ],
});

const PAGE_SIZE = 10;

export class TableList {
  #title = h("h2");
  #list = h("ul", { class: "event-list" });
  #pager = new Pager(PAGE_SIZE, () => this.#draw());
  /** @type {(Table & {names: string[]})[]} */
  #tables = [];
  #code = "";
  #act;

  /** @param {import("./roster.js").Act} act */
  constructor(act) {
    this.#act = act;
    this.element = card("tables", this.#title, this.#pager.search, this.#list, this.#pager.element);
    this.element.hidden = true;
  }

  /** @param {import("./types.js").GameEvent} event */
  show({ code, phase, round, tables, standings, removed = [] }) {
    const people = [...standings.map(({ player }) => player), ...removed];
    const names = new Map(people.map((player) => [player.id, markedName(player)]));
    this.#code = code;
    this.#tables = tables
      .map((table) => ({ ...table, names: table.players.flatMap((id) => names.get(id) ?? []) }))
      .sort((a, b) => Number(a.state === "over") - Number(b.state === "over"));
    this.element.hidden = phase !== "playing";
    refill(this.#title, t("event.tables", { n: round }));
    this.#draw();
  }

  #draw() {
    const shown = this.#pager.cut(this.#tables, ({ names }) => names);
    const rooms = shown.map(({ room }) => room);
    rowsOf(this.#list, rooms).forEach((row, index) => {
      const table = shown[index];
      redraw(row, [table.state, table.names], () => this.#cells(table, table.names));
      const bar = row.querySelector("progress");
      const done = table.progress?.done ?? null;
      if (bar) Object.assign(bar, { hidden: done === null, value: done ?? 0 });
    });
  }

  /** @param {Table} table @param {string[]} names */
  #cells({ room, number: n, state, players }, names) {
    const label = t("event.table", { n });
    const title = t("event.tables.end.title", { n });
    const onclick = async () => {
      if (await confirmDialog(title, t("event.tables.end.about"), title))
        await this.#act("end-table", { room });
    };
    const open = state !== "over";
    const badge = h(
      "span",
      { class: state === "playing" ? "badge good" : "badge" },
      t(`event.tables.${state}`),
    );
    const words = h(
      "span",
      { class: "event-lines" },
      h("b", null, label, " ", badge),
      h("small", null, names.join(", ")),
      open && h("progress", { max: 1000, "aria-label": label }),
    );
    const watch = button(t("event.watch"), {
      kind: "small",
      href: tableHref(room, this.#code, true),
      "aria-label": `${t("event.watch")}: ${label}`,
      "data-key": `watch-${n}`,
    });
    const end = { kind: "small danger", "aria-label": title, "data-key": `end-${n}`, onclick };
    return [
      words,
      open && !players.some(isOwn) && watch,
      open && button(t("event.tables.end"), end),
    ];
  }
}
