// What admins have done, newest first.
import { placeholder } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, hasString, t } from "../../ui/i18n.js";
import { bareName } from "../../ui/names.js";
import { formatMoment, replayHref } from "../format.js";
import { section } from "../parts.js";
import { pagedList } from "./lists.js";

/** @typedef {import("../types.js").Player} Player */
/**
 * @typedef {object} Act
 * @property {number} at
 * @property {string} kind
 * @property {Player | null} admin
 * @property {Player | null} player
 * @property {string | null} subject
 * @property {string | null} old_name
 * @property {string | null} new_name
 * @property {string | null} note
 */

addStrings({
  "admin.log": ["What admins did", "관리 기록"],
  "admin.log.none": ["Nothing has been done yet.", "아직 기록이 없어요."],
  "admin.log.command": ["Command line", "명령줄"],
  "admin.log.match": ["a match", "게임"],
  "admin.act.ban": ["Banned {what}", "{what} 이용 정지"],
  "admin.act.unban": ["Lifted the ban on {what}", "{what} 정지 해제"],
  "admin.act.rename": ["Renamed {what}", "{what} 이름 변경"],
  "admin.act.promote": ["Made {what} an admin", "{what} 관리자 지정"],
  "admin.act.demote": ["Took the admin role from {what}", "{what} 관리자 해제"],
  "admin.act.reset_password": ["Reset the password of {what}", "{what} 비밀번호 초기화"],
  "admin.act.link": ["Linked {what} to a sign-on user", "{what} 통합 로그인 연결"],
  "admin.act.unlink": ["Unlinked {what} from sign-on", "{what} 통합 로그인 연결 해제"],
  "admin.act.invite": ["Made the invite {what}", "초대 {what} 생성"],
  "admin.act.revoke": ["Revoked the invite {what}", "초대 {what} 취소"],
  "admin.act.approve": ["Approved the record of {what}", "{what} 기록 승인"],
  "admin.act.strike": ["Struck a result of {what}", "{what} 기록 취소"],
  "admin.act.close_room": ["Closed the room {what}", "{what} 방 닫음"],
});

/** @param {Act} act */
function target({ kind, player, subject, note }) {
  if (player) return h("bdi", null, bareName(player));
  if (kind === "approve" || kind === "strike")
    return h("a", { href: replayHref(String(subject)) }, t("admin.log.match"));
  if (note) return ["“", h("bdi", null, note), "” ", h("code", null, subject)];
  return h("code", null, subject);
}

/** @param {Act} act */
function actEntry(act) {
  const { at, kind, admin, old_name: from, new_name: to } = act;
  // A newer node of a cluster may log a kind that this page does not know.
  const key = `admin.act.${kind}`;
  const [before, after] = hasString(key) ? t(key, { what: "\0" }).split("\0") : [`${kind} `, ""];
  const names = to && h("small", null, from && [h("bdi", null, from), " → "], h("bdi", null, to));
  return h(
    "li",
    null,
    h("div", null, before, target(act), after, names),
    h(
      "small",
      null,
      admin ? h("bdi", null, bareName(admin)) : h("i", null, t("admin.log.command")),
      " · ",
      h("time", { datetime: new Date(at).toISOString() }, formatMoment(at)),
    ),
  );
}

export function logSection() {
  const { element, reload } = pagedList({
    name: "log",
    route: "admin/log",
    entries: (/** @type {{acts: Act[]}} */ { acts }) => acts.map(actEntry),
    empty: () => placeholder("clock", t("admin.log.none")),
  });
  element.classList.add("admin-log");
  return { element: section(t("admin.log"), element), reload };
}
