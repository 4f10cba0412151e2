// The room's name and its buttons.
import { gameName } from "../../games/registry.js";
import { button, iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { emblem } from "../emblem.js";
import { roomTitle } from "../room-title.js";
import { menuButton } from "./phone-menu.js";
import { withDialogs } from "./with-dialogs.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */

addStrings({
  "room.invite": ["Invite", "초대"],
  "room.options": ["Game and options", "게임과 설정"],
  "room.help": ["How to play", "게임 방법"],
  "room.menu": ["Room", "방 메뉴"],
  "room.code": ["Room code {code}", "방 코드 {code}"],
  "room.next": ["Next: {game}", "다음: {game}"],
  "room.watching": ["Watching", "관전 중"],
  "room.turn": ["You play next", "다음 차례"],
  "room.rated": ["Rated", "랭크"],
  "room.kept": ["Kept", "유지 중"],
  "room.locked": ["Locked", "잠김"],
  "room.unread": ["{n} unread", "안 읽은 메시지 {n}개"],
});

/** @param {RoomLink} link @param {string} [kind] */
export function inviteButton(link, kind = "") {
  const onclick = () => withDialogs(link, (dialogs) => dialogs.openInvite(link));
  return button(t("room.invite"), { icon: "invite", kind, "data-key": "invite", onclick });
}

/**
 * @param {RoomLink} link
 * @param {import("../../net/types.js").Room} room
 * @param {import("../../games/types.js").GameClient | null} client
 * @param {{open: boolean, unread: number, toggle: () => void}} side
 * @param {import("../event/at-table.js").AtTable} [table]
 */
export function roomBar(link, room, client, side, table) {
  const { next, place } = link.me ?? {};
  const badges = [
    link.seat === null &&
      t(next ? "room.turn" : place ? "people.place" : "room.watching", { n: place }),
    room.rated && t("room.rated"),
    room.keep && t("room.kept"),
    room.locked && t("room.locked"),
    room.next && t("room.next", { game: gameName(room.next.game) }),
  ].map((text) => text && h("span", { class: "badge" }, text));
  const title = roomTitle(room, link.alone);
  const options = client?.describe(room.options);
  const about = title ? [h("h2", null, gameName(room.game)), options && ` · ${options}`] : options;
  const name = h(
    "div",
    { class: "room-name" },
    h("h1", { title: title || null }, h("bdi", null, title || gameName(room.game))),
    h("div", { class: "room-about dim" }, h("div", null, about), badges),
  );
  const unread = side.unread > 0 ? `, ${t("room.unread", { n: side.unread })}` : "";
  const tools = h(
    "div",
    { class: "room-tools" },
    table?.backButton(),
    link.invitable && inviteButton(link, room.phase === "playing" && link.alone ? "primary" : ""),
    link.isHost &&
      iconButton("settings", t("room.options"), {
        "data-key": "options",
        "data-in-menu": true,
        onclick: () => withDialogs(link, (dialogs) => dialogs.openSetup(link)),
      }),
    client?.rules &&
      iconButton("help", t("room.help"), {
        "data-key": "help",
        "data-in-menu": true,
        onclick: () =>
          openDialog(t("room.help"), client.rules?.(room.options, Boolean(room.table))),
      }),
    iconButton("chat", t("room.side") + unread, {
      "data-key": "side",
      "data-in-menu": link.alone && side.unread === 0,
      "data-unread": side.unread || null,
      "aria-expanded": side.open,
      onclick: side.toggle,
    }),
    !room.table &&
      iconButton("more", t("room.menu"), {
        "data-key": "menu",
        "data-in-menu": true,
        onclick: () => withDialogs(link, (dialogs) => dialogs.openRoomMenu(link)),
      }),
    menuButton(),
  );
  return [emblem(room.game), name, table?.status(), tools];
}
