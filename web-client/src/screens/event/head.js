// An event's heading, and its invite: a link, a code and a QR code.
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { sentence } from "../../ui/names.js";

addIcons({ screen: "M3 5h18v11H3zM12 16v4M8 20h8" });
addStrings({
  "event.phase.waiting": ["Not started", "시작 전"],
  "event.phase.playing": ["Round {n} of {all}", "{n}/{all} 라운드 진행 중"],
  "event.phase.between": ["After round {n} of {all}", "{n}/{all} 라운드 끝"],
  "event.phase.over": ["Finished", "종료"],
  "event.by": ["Organised by {name}", "주최: {name}"],
  "event.screen": ["Big screen", "큰 화면"],
  "event.invite": ["Invite", "초대"],
  "event.invite.title": ["Invite players", "참가자 초대"],
  "event.invite.code": ["Event code", "이벤트 코드"],
  "event.invite.how": [
    "Players scan this, open the link, or type the code in the lobby.",
    "QR 코드를 찍거나, 링크를 열거나, 로비에서 코드를 입력하면 돼요.",
  ],
});

/**
 * @param {import("./types.js").EventNews | import("./types.js").GameEvent} event
 * @param {number} players
 * @param {HTMLElement[]} tools
 * @param {string} [when]
 */
export function eventHead({ code, title, phase, round, rounds, organiser }, players, tools, when) {
  const state = t(`event.phase.${phase}`, { n: round, all: rounds.length });
  const about = h(
    "p",
    { class: "row dim" },
    h("span", { class: phase === "playing" ? "badge good" : "badge" }, state),
    when && h("span", null, when),
    h("span", { "data-key": "count" }, t("event.players", { n: players })),
    sentence("event.by", organiser),
  );
  const screen = button(t("event.screen"), {
    icon: "screen",
    href: `?event=${code}&screen=1`,
    target: "_blank",
    "data-key": "screen",
  });
  return [
    h("div", { class: "event-words" }, h("h1", null, h("bdi", null, title)), about),
    h("div", { class: "row" }, tools, screen),
  ];
}

/** @param {string} code */
export async function inviteParts(code) {
  const { linkForFriends, linkRow, qrCode } = await import("../sharing/index.js");
  const { url, isLocal } = await linkForFriends(`?event=${code}`);
  const words = h(
    "div",
    null,
    h("small", null, t("event.invite.code")),
    h("p", { class: "invite-code" }, code),
    h("p", { class: "dim" }, t("event.invite.how")),
  );
  return [
    h("div", { class: "invite" }, qrCode(url), words),
    linkRow(url, false),
    isLocal && h("small", null, t("invite.local")),
  ];
}

/** @param {string} code */
export async function openInvite(code) {
  openDialog(t("event.invite.title"), await inviteParts(code));
}
