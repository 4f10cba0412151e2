// How the next match comes about, before the first and after each: a start, or a vote.
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { sentence } from "../../ui/names.js";
import { commandOnce } from "./actions.js";
import { seated } from "./people.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Room} Room */

addStrings({
  "ready.ask": ["I'm ready", "준비 완료"],
  "ready.count": ["{n} of {all} ready", "{all}명 중 {n}명 준비"],
  "ready.next": ["Next up: {name}", "다음 차례: {name}"],
  "ready.next.you": ["You play next.", "다음은 내 차례예요."],
  "ready.more": ["Waiting for {n} more {n|player|players}.", "{n}명이 더 있어야 시작할 수 있어요."],
  "ready.idle": [
    "If most are ready and the host does nothing for a minute, one of you stands in.",
    "대부분 준비했는데 방장이 1분 동안 가만히 있으면, 준비한 사람이 임시 방장이 돼요.",
  ],
  "ready.idle.host": [
    "If most are ready and you do nothing for a minute, one of them stands in.",
    "대부분 준비한 뒤 1분 동안 가만히 있으면, 준비한 사람이 임시 방장이 돼요.",
  ],
});

const MOST_NAMED = 6;

/** Whether more want to play than there are seats. @param {Room} room */
export const takesTurns = (room) => room.players.some(({ next }) => next);

/** Who would play if the match began now. @param {Room} room */
export function lineup(room) {
  if (takesTurns(room)) return room.players.filter(({ next }) => next);
  // A bot that covers for someone has no `level`, and goes with the match.
  return seated(room).filter(({ bot, level }) => level || !bot);
}

/** @param {Room} room */
export const missing = (room) => Math.max(0, (room.min_players ?? 1) - lineup(room).length);

/** A stranger keeps their vote while away. @param {Room} room */
const voters = (room) =>
  (room.phase === "over" ? lineup(room) : seated(room)).filter(
    ({ online, bot }) => (online || room.strangers) && !bot,
  );

/**
 * "Start" for a host who may, and else a vote that can be taken back.
 * @param {RoomLink} link
 * @param {Room} room
 * @param {{start: string, vote: string, key: string, icon?: string, size?: string}} look
 * @param {() => unknown} begin
 */
export function startButton(
  link,
  room,
  { start, vote, key, icon, size = "" },
  begin = () => commandOnce(link, { type: "start" }),
) {
  const agreed = voters(room).every(({ ready }) => ready);
  const shortcut = room.phase === "over" ? "Enter" : null;
  // A host who watches has no vote, and starts once the players have agreed.
  if (!link.needsVote || (link.isHost && link.watching)) {
    return button(start, {
      icon,
      kind: `primary ${size}`,
      disabled: missing(room) > 0 || (link.needsVote && !agreed),
      "data-key": key,
      "aria-keyshortcuts": shortcut,
      onclick: begin,
    });
  }
  if (link.watching) return null;
  const ready = Boolean(link.me?.ready);
  return button(vote, {
    icon: ready ? "check" : icon,
    kind: `${ready ? "" : "primary"} ${size}`,
    "aria-pressed": ready,
    "aria-keyshortcuts": ready ? null : shortcut,
    "data-key": key,
    onclick: () => commandOnce(link, { type: "ready", ready: !ready }),
  });
}

/** @param {RoomLink} link @param {Room} room */
export function nextUp(link, room) {
  if (!takesTurns(room)) return null;
  if (link.me?.next) return h("p", { class: "next-up good" }, t("ready.next.you"));
  const people = lineup(room);
  const rest = people.length > MOST_NAMED && ` +${people.length - MOST_NAMED}`;
  return h("p", { class: "next-up" }, sentence("ready.next", people.slice(0, MOST_NAMED)), rest);
}

/** What the match still waits for. @param {Room} room */
export function tally(room) {
  if (missing(room) > 0) return t("ready.more", { n: missing(room) });
  const n = voters(room).filter(({ ready }) => ready).length;
  return n > 0 && t("ready.count", { n, all: voters(room).length });
}

/** What happens if the host does nothing, for them and for whoever waits on them. @param {RoomLink} link @param {Room} room */
export function idleHostNote(link, room) {
  const ready = room.players.filter(({ ready }) => ready).map(({ id }) => id);
  const concerned = link.isHost ? ready.length > 0 : ready.includes(link.playerId);
  const waits = concerned && !ready.includes(room.host);
  return waits && h("small", null, t(link.isHost ? "ready.idle.host" : "ready.idle"));
}
