// Who is in the room, and the score of the night.

import { oncePerClick } from "../../ui/clicks.js";
import { seatColor } from "../../ui/colors.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { toastError } from "../../ui/toast.js";
import "./bot-levels.js";
import { withDialogs } from "./with-dialogs.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

addStrings({
  "people.players": ["Players", "플레이어"],
  "people.night": ["Tonight's score", "오늘 밤 점수"],
  "people.points": ["{n} {n|point|points} tonight", "오늘 밤 {n}점"],
  "people.watching": ["Watching · {n}", "관전 · {n}"],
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
  if (watching) return seat !== null && t("people.standing");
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

/** @param {RoomLink} link @param {RoomPlayer} player @param {boolean} scored */
function personRow(link, player, scored) {
  const { id, points = 0 } = player;
  const isMe = id === link.playerId;
  const note = status(player, link.room?.phase === "waiting");
  const row = h(
    "button",
    {
      type: "button",
      class: `person${isMe ? " me" : ""}${player.online || player.level ? "" : " away"}`,
      "data-key": id,
      "aria-haspopup": "dialog",
      onclick: () => withDialogs(link, (dialogs) => dialogs.openPerson(link, player)),
    },
    avatar(player),
    nameTag(player),
    isMe && h("small", null, t("people.you")),
    isMe && player.guest && icon("edit"),
    role(link, id),
    player.muted && mark("muted", t("people.muted")),
    note && h("span", { class: player.ready && player.online ? "badge good" : "badge" }, note),
    scored && h("b", { title: t("people.points", { n: points }) }, points),
  );
  return h("li", null, row);
}

/** @param {RoomLink} link @param {Room} room */
export function peopleList(link, room) {
  const scored = room.players.some(({ points }) => points);
  /** @param {RoomPlayer[]} players */
  const list = (players) =>
    h(
      "ul",
      null,
      players.map((player) => personRow(link, player, scored)),
    );
  const players = seated(room).sort((a, b) => (b.points ?? 0) - (a.points ?? 0));
  /** @param {RoomPlayer} player */
  const turn = ({ place, watching }) =>
    place ?? room.players.length + (room.spectators ?? 0) + Number(Boolean(watching));
  const watchers = room.players
    .filter(({ seat }) => seat === null)
    .sort((a, b) => turn(a) - turn(b));
  const count = (room.capacity ?? 1) > 1 ? ` · ${players.length}/${room.capacity}` : "";
  const watching = t("people.watching", { n: room.spectators ?? watchers.length });
  return [
    h("h2", null, t("people.players") + count, scored && h("span", null, t("people.night"))),
    list(players),
    room.phase !== "waiting" && canAddBot(link, room) && addBotButton(link, "small quiet"),
    watchers.length > 0 && h("h2", null, watching),
    watchers.length > 0 && list(watchers),
    seatButton(link, room),
  ];
}
