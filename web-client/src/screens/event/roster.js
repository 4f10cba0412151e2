// The organiser's list of players, and what they may do about each.

import { button, iconButton } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { h, refill } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { nameTag, nameText, sentence } from "../../ui/names.js";
import { Pager } from "./pager.js";
import { rankTag } from "./rank.js";
import { card, redraw, rowsOf } from "./redraw.js";
import { isOwn } from "./standings.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Player} Player */
/** @typedef {(action: string, body: object) => Promise<boolean>} Act */
/** @typedef {{player: Player, rank?: number, points?: number, note: string, removed?: boolean}} Entry */

addStrings({
  "event.roster": ["Players · {n}", "플레이어 · {n}"],
  "event.roster.manage": ["Manage {name}", "{name} 관리"],
  "event.roster.removed": ["removed", "내보냄"],
  "event.roster.late": ["from the next round", "다음 라운드부터"],
  "event.roster.remove": ["Remove from the event", "이벤트에서 내보내기"],
  "event.roster.remove.about": [
    "{name} leaves their table and the standings, and cannot join again unless you let them back in.",
    "{name} 님이 테이블과 순위표에서 빠져요. 다시 허용하기 전에는 참가할 수 없어요.",
  ],
  "event.roster.restore": ["Let back in", "다시 허용"],
  "event.roster.hand-over": ["Make organiser", "주최자 넘기기"],
  "event.roster.hand-over.about": [
    "{name} runs the event from now on. Only they can give the role back.",
    "이제부터 {name} 님이 이벤트를 진행해요. 그 사람만 역할을 돌려줄 수 있어요.",
  ],
});

const PAGE_SIZE = 20;

/** The newest first until there are ranks, and the removed last. @param {GameEvent} event @returns {Entry[]} */
function entriesOf({ standings, tables, round, phase, removed = [] }) {
  const tableOf = new Map(tables.flatMap((table) => table.players.map((id) => [id, table])));
  /** @param {import("./types.js").Standing} standing */
  const noteOf = ({ player: { id }, away }) => {
    const table = tableOf.get(id);
    if (away) return t("event.away");
    if (table?.results?.some(({ player, absent }) => absent && player === id))
      return t("event.absent");
    if (phase !== "playing") return "";
    return table ? t("event.table", { n: table.number }) : t("event.roster.late");
  };
  const present = standings.map((standing) => {
    const { player, rank, points } = standing;
    return { player, note: noteOf(standing), ...(round > 0 && { rank, points }) };
  });
  const note = t("event.roster.removed");
  return [
    ...(round > 0 ? present : present.reverse()),
    ...removed.map((player) => ({ player, note, removed: true })),
  ];
}

export class Roster {
  #title = h("h2");
  #list = h("ul", { class: "event-list event-ranking" });
  #none = h("p", { class: "dim", hidden: true }, t("event.arrived.none"));
  #pager = new Pager(PAGE_SIZE, () => this.#draw());
  /** @type {Entry[]} */
  #entries = [];
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    const { search, element } = this.#pager;
    this.element = card("roster", this.#title, search, this.#none, this.#list, element);
    this.element.hidden = true;
  }

  /** @param {GameEvent} event */
  show(event) {
    this.element.hidden = false;
    this.#entries = entriesOf(event);
    refill(this.#title, t("event.roster", { n: event.standings.length }));
    this.#none.hidden = this.#entries.length > 0;
    this.#draw();
  }

  #draw() {
    const shown = this.#pager.cut(this.#entries, ({ player }) => [player.name]);
    const ids = shown.map(({ player }) => player.id);
    rowsOf(this.#list, ids).forEach((row, index) => {
      redraw(row, shown[index], () => this.#cells(shown[index]));
    });
  }

  /** @param {Entry} entry */
  #cells({ player, rank, points, note, removed }) {
    const key = { "data-key": `player-${player.id}` };
    const tool = removed
      ? button(t("event.roster.restore"), {
          kind: "small",
          "aria-label": `${t("event.roster.restore")}: ${nameText(player)}`,
          onclick: () => this.#act("restore", { player: player.id }),
          ...key,
        })
      : iconButton("more", t("event.roster.manage", { name: nameText(player) }), {
          kind: "small quiet",
          "aria-haspopup": "dialog",
          disabled: isOwn(player.id),
          onclick: () => this.#manage(player),
          ...key,
        });
    return [
      rank && rankTag(rank, points ?? 0),
      nameTag(player),
      isOwn(player.id) && h("span", { class: "badge" }, t("event.you")),
      note && h("small", null, note),
      points !== undefined && h("b", null, points),
      tool,
    ];
  }

  /** @param {Player} player */
  #manage(player) {
    /** @param {string} action @param {string} picture @param {string} kind */
    const choice = (action, picture, kind) => {
      const title = t(`event.roster.${action}`);
      const onclick = async () => {
        if (!(await confirmDialog(title, sentence(`event.roster.${action}.about`, player), title)))
          return;
        dialog.close();
        await this.#act(action, { player: player.id });
      };
      return button(title, { icon: picture, kind, "data-key": action, onclick });
    };
    const choices = [choice("hand-over", "crown", ""), choice("remove", "logout", "danger")];
    const dialog = openDialog(nameText(player), choices);
    dialog.toggleAttribute("data-organisers");
  }
}
