// Who is in the room, and the score of the night.
import { seatColor } from "../../ui/colors.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { withDialogs } from "./actions.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Room} Room */
/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

addStrings({
  "people.players": ["Players", "플레이어"],
  "people.night": ["Tonight's score", "오늘 밤 점수"],
  "people.points": ["{n} {n|point|points} tonight", "오늘 밤 {n}점"],
  "people.watching": ["Watching · {n}", "관전 · {n}"],
  "people.sit": ["Take a seat", "참가하기"],
  "people.you": ["you", "나"],
  "people.host": ["Host", "방장"],
  "people.away": ["away", "자리 비움"],
  "people.covered": ["away, a bot plays", "자리 비움, 봇이 대신"],
  "people.ready": ["ready", "준비"],
  "people.muted": ["Muted", "채팅 금지"],
  "bot.add": ["Add a bot", "봇 추가"],
  "bot.easy": ["Easy", "쉬움"],
  "bot.normal": ["Normal", "보통"],
  "bot.hard": ["Hard", "어려움"],
});

/** @param {{name: string, seat: number | null, bot?: boolean}} player */
export function avatar({ name, seat, bot }) {
  const attributes = { class: "avatar", style: { "--seat": seatColor(seat) }, "aria-hidden": true };
  return h("span", attributes, bot ? icon("bot") : [...name][0]?.toUpperCase());
}

/** @param {Room} room */
export const seated = (room) => room.players.filter(({ seat }) => seat !== null);

/** @param {RoomLink} link @param {Room} room */
export const canAddBot = (link, room) =>
  link.isHost && Boolean(room.bots) && seated(room).length < (room.capacity ?? 0);

/** @param {RoomLink} link @param {string} [kind] */
export function addBotButton(link, kind = "") {
  const onclick = () => withDialogs(link, (dialogs) => dialogs.openBots(link));
  return button(t("bot.add"), { icon: "bot", kind, "data-key": "bot", onclick });
}

/** @param {string} name @param {string} label */
const mark = (name, label) =>
  h("span", { role: "img", "aria-label": label, title: label }, icon(name));

/** @param {RoomPlayer} player */
function status({ level, bot, online, ready }) {
  if (level) return t(`bot.${level}`);
  if (!online) return t(bot ? "people.covered" : "people.away");
  return ready && t("people.ready");
}

/** @param {RoomLink} link @param {RoomPlayer} player @param {boolean} scored */
function personRow(link, player, scored) {
  const { id, name, points = 0 } = player;
  const isMe = id === link.playerId;
  const note = status(player);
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
    h("bdi", null, name),
    isMe && h("small", null, t("people.you")),
    isMe && player.guest && icon("edit"),
    id === link.room?.host && !link.alone && mark("crown", t("people.host")),
    player.muted && mark("muted", t("people.muted")),
    note && h("span", { class: player.ready ? "badge good" : "badge" }, note),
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
  const watchers = room.players.filter(({ seat }) => seat === null);
  const count = (room.capacity ?? 1) > 1 ? ` · ${players.length}/${room.capacity}` : "";
  const watching = t("people.watching", { n: room.spectators ?? watchers.length });
  return [
    h("h2", null, t("people.players") + count, scored && h("span", null, t("people.night"))),
    list(players),
    room.phase !== "waiting" && canAddBot(link, room) && addBotButton(link, "small quiet"),
    watchers.length > 0 && h("h2", null, watching),
    watchers.length > 0 && list(watchers),
    new URLSearchParams(location.search).has("watch") &&
      button(t("people.sit"), { icon: "play", kind: "small quiet", href: `?room=${room.code}` }),
  ];
}
