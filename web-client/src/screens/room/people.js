// Who is in the room, and the score of the night.

import { oncePerClick } from "../../ui/clicks.js";
import { seatColor } from "../../ui/colors.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { toastError } from "../../ui/toast.js";
import "./bot-levels.js";
import { moreBelow } from "../../ui/more-below.js";
import { standings } from "./standings.js";
import { withDialogs } from "./with-dialogs.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

addStrings({
  "people.players": ["Players", "플레이어"],
  "people.night": ["Tonight's score", "오늘 밤 점수"],
  "people.running": ["Running score", "누적 점수"],
  "people.total": ["{n} {n|point|points}", "{n}점"],
  "people.points": ["{n} {n|point|points} tonight", "오늘 밤 {n}점"],
  "people.watching": ["Watching · {n}", "관전 · {n}"],
  "people.watches": ["watching", "관전"],
  "people.unlisted": ["and {n} more watching", "그 밖에 {n}명 관전 중"],
  "people.sit": ["Take a seat", "참가하기"],
  "people.stand": ["Stand up and watch", "일어나서 관전하기"],
  "people.next": ["next", "다음 차례"],
  "people.queued": ["waiting", "대기 중"],
  "people.place": ["in line: {n}", "대기 {n}번"],
  "people.unqueue": ["Leave the line", "대기 그만두기"],
  "people.stay": ["Keep my seat", "계속 참가하기"],
  "people.standing": ["then watches", "끝나면 관전"],
  "people.you": ["you", "나"],
  "people.host": ["Host", "방장"],
  "people.owner": ["Owner", "원래 방장"],
  "people.stand_in": ["stand-in", "임시 방장"],
  "people.away": ["away", "자리 비움"],
  "people.covered": ["away, a bot plays", "자리 비움, 봇이 대신"],
  "people.ready": ["ready", "준비"],
  "people.muted": ["Muted", "채팅 금지"],
});

/** @param {{name: string, seat: number | null, bot?: boolean}} player */
export function avatar({ name, seat, bot }) {
  const attributes = { class: "avatar", style: { "--seat": seatColor(seat) }, "aria-hidden": true };
  return h("span", attributes, bot ? icon("bot") : ([...name][0]?.toUpperCase() ?? "?"));
}

/** @param {Room} room */
export const seated = (room) => room.players.filter(({ seat }) => seat !== null);

/** @param {RoomLink} link @param {Room} room */
export const canAddBot = (link, room) =>
  link.isHost &&
  Boolean(room.bots && (room.phase !== "playing" || room.late_join)) &&
  seated(room).length < (room.capacity ?? 0);

/** @param {RoomLink} link @param {string} [kind] */
export function addBotButton(link, kind = "") {
  const onclick = () => withDialogs(link, (dialogs) => dialogs.openBots(link));
  return button(t("bot.add"), { icon: "bot", kind, "data-key": "bot", onclick });
}

/** @param {string} name @param {string} label */
const mark = (name, label) =>
  h("span", { role: "img", "aria-label": label, title: label }, icon(name));

/** @param {RoomPlayer} player @param {boolean} gathering Whether the seats are those of the next match. */
function status({ level, bot, online, ready, next, place, watching, seat }, gathering) {
  if (level) return t(`bot.${level}`);
  if (!online) return t(bot ? "people.covered" : "people.away");
  if (ready) return t("people.ready");
  if (watching) return t(seat === null ? "people.watches" : "people.standing");
  if (next && !(gathering && seat !== null)) return t("people.next");
  return seat === null && t(place ? "people.place" : "people.queued", { n: place });
}

/** @param {RoomLink} link @param {string} id */
function role({ room, alone }, id) {
  const owns = id === room?.owner;
  if (id !== room?.host) return owns && mark("key", t("people.owner"));
  if (!owns) return h("span", { class: "badge" }, t("people.stand_in"));
  return !alone && mark("crown", t("people.host"));
}

/** @param {RoomLink} link @param {Room} room */
function seatButton(link, room) {
  const { watching } = link;
  /** @param {Event} event */
  const onclick = async (event) => {
    event.preventDefault();
    const reply = await oncePerClick("watch", () => link.watch(!watching));
    if (reply.type === "error") toastError(reply);
  };
  const shared = { kind: "small quiet", "data-key": "seat", onclick };
  const hasSeat = link.seat !== null;
  if (!watching)
    return (
      !link.alone &&
      button(t(hasSeat ? "people.stand" : "people.unqueue"), { icon: "eye", ...shared })
    );
  // A link, which takes the place and the focus of a button.
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === " " && onclick(event);
  const href = `?room=${room.code}`;
  return button(t(hasSeat ? "people.stay" : "people.sit"), {
    icon: "play",
    href,
    onkeydown,
    ...shared,
  });
}

/** @param {RoomLink} link @param {{player: RoomPlayer, rank: number | null}} standing */
function personRow(link, { player, rank }) {
  const { id, points = 0 } = player;
  const isMe = id === link.playerId;
  const note = status(player, link.room?.phase === "waiting");
  const notes = h(
    "span",
    { class: "person-notes" },
    isMe && h("small", null, t("people.you")),
    isMe && player.guest && icon("edit"),
    role(link, id),
    player.muted && mark("muted", t("people.muted")),
    note && h("span", { class: player.ready && player.online ? "badge good" : "badge" }, note),
  );
  const classes = [
    "person",
    isMe && "me",
    !player.online && !player.level && "away",
    player.seat === null && "unseated",
  ];
  const row = h(
    "button",
    {
      type: "button",
      class: classes.filter(Boolean).join(" "),
      "data-key": id,
      "aria-haspopup": "dialog",
      onclick: () => withDialogs(link, (dialogs) => dialogs.openPerson(link, player)),
    },
    rank && h("span", { class: "person-rank", "data-rank": rank }, rank),
    avatar(player),
    h("span", { class: "person-words" }, nameTag(player), notes),
    rank &&
      h(
        "b",
        { title: t(link.room?.keep ? "people.total" : "people.points", { n: points }) },
        points,
      ),
  );
  return h("li", { class: isMe ? "me" : null }, row);
}

/** @param {import("../../net/types.js").Player} person @returns {RoomPlayer} */
const asAbsentPlayer = (person) => ({
  ...person,
  seat: null,
  online: false,
  bot: false,
  watching: true,
});

export class People {
  element = h("section", { class: "people panel" });
  #head = h("h2");
  #list = h("ol");
  #foot = h("div", { class: "row people-foot" });
  #link;

  /** @param {RoomLink} link */
  constructor(link) {
    this.#link = link;
    const scroller = h("div", { class: "people-list" }, this.#list);
    this.element.append(this.#head, scroller, moreBelow(scroller, this.#list), this.#foot);
  }

  /** @param {Room} room */
  draw(room) {
    const link = this.#link;
    const absent = (room.absent ?? []).map(asAbsentPlayer);
    const rows = standings([...room.players, ...absent]);
    const taken = seated(room).length;
    const watching = room.spectators ?? 0;
    const unlisted = taken + watching - room.players.length;
    const count = (room.capacity ?? 1) > 1 ? ` · ${taken}/${room.capacity}` : "";
    fill(
      this.#head,
      Boolean(rows[0]?.rank) && h("strong", null, t(room.keep ? "people.running" : "people.night")),
      h("span", null, t("people.players") + count),
      watching > 0 && h("span", null, t("people.watching", { n: watching })),
    );
    fill(
      this.#list,
      rows.map((standing) => personRow(link, standing)),
      unlisted > 0 && h("li", { class: "people-unlisted" }, t("people.unlisted", { n: unlisted })),
    );
    fill(
      this.#foot,
      room.phase !== "waiting" && canAddBot(link, room) && addBotButton(link, "small quiet"),
      !room.table && seatButton(link, room),
    );
  }
}
