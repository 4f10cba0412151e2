// A room's invite: a link, a code and a QR code.
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { showRoomInAddress } from "./address.js";

addStrings({
  "invite.title": ["Invite friends", "친구 초대"],
  "invite.how": [
    "Friends scan this, open the link, or type the code in the lobby.",
    "QR 코드를 찍거나, 링크를 열거나, 로비에서 코드를 입력하면 돼요.",
  ],
  "invite.watch": [
    "This game has one seat: friends watch and chat while one person plays.",
    "한 명씩 하는 게임이에요. 한 사람이 하는 동안 나머지는 관전하며 채팅해요.",
  ],
  "invite.password": ["They will need the password too.", "비밀번호도 함께 알려 주세요."],
});

/**
 * A game for one, or the owner's board under a stand-in, gets no more seats, but it can be watched.
 * @param {import("./link.js").RoomLink} link
 * @returns {Promise<boolean>} Whether a friend who comes will get a seat.
 */
async function promiseSeats(link) {
  const reply = await link.request({ type: "invite", on_arrival: true });
  if (reply.type === "error" && !["solo_only", "not_owner"].includes(reply.code)) throw reply;
  return reply.type === "ok";
}

/** @param {import("./link.js").RoomLink} link */
export async function openInvite(link) {
  if (!link.room) return;
  const { linkForFriends, linkRow, qrCode } = await import("../sharing/index.js");
  const { url, isLocal } = await linkForFriends(`?room=${link.room.code}`);
  const promised = link.isHost && (await promiseSeats(link));
  if (!link.online) throw { code: "offline" };
  const { room } = link;
  showRoomInAddress(room, true, link.watching);
  const words = h(
    "div",
    null,
    h("small", null, t("field.room")),
    h("p", { class: "invite-code" }, room.code),
    h("p", { class: "dim" }, t("invite.how"), " ", room.password && t("invite.password")),
  );
  openDialog(
    t("invite.title"),
    h("div", { class: "invite" }, qrCode(url), words),
    linkRow(url, false),
    linkRow(`${url}&watch=1`, true),
    room.capacity === 1 && !promised && h("p", null, t("invite.watch")),
    room.locked && h("p", { class: "problem" }, t("error.room_locked")),
    isLocal && h("small", null, t("invite.local")),
  );
}
