// What an admin can do to one member, besides a ban.
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/session.js";
import { field } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { bareName } from "../../ui/names.js";
import { toast } from "../../ui/toast.js";
import { formatDate } from "../format.js";
import { changeMember } from "../moderation.js";
import { detailLine } from "./lists.js";
import { showSecret } from "./secret.js";

/**
 * @typedef {object} Member
 * @property {import("../types.js").Player} player
 * @property {string} role
 * @property {boolean} banned
 * @property {number} created_at
 * @property {number} seen_at
 * @property {string | null} sign_on
 * @property {boolean} has_password
 * @property {boolean} invited
 * @property {import("../types.js").Player | null} invited_by
 */

addStrings({
  "admin.players.since": ["First visit {date}", "첫 방문 {date}"],
  "admin.players.invited": ["Came by an invite", "초대로 가입"],
  "admin.players.invited_by": ["Invited by {name}", "초대한 사람: {name}"],
  "admin.rename": ["Rename", "이름 바꾸기"],
  "admin.rename.field": ["New name", "새 이름"],
  "admin.rename.about": [
    "They log in with the new name from now on, so tell them.",
    "앞으로는 새 이름으로 로그인해야 하니 꼭 알려 주세요.",
  ],
  "admin.rename.done": ["The name is changed.", "이름을 바꿨어요."],
  "admin.link": ["Link to a sign-on user", "통합 로그인 사용자 연결"],
  "admin.link.submit": ["Link", "연결"],
  "admin.link.about": [
    "Whoever the proxy knows by exactly this name gets {name}'s account. If the proxy has already made them a second account, nobody can log in to that one any more.",
    "프록시에서 정확히 이 이름을 쓰는 사람이 {name} 님의 계정을 쓰게 돼요. 프록시가 그 사람의 계정을 따로 만들어 두었다면, 그 계정에는 더 이상 로그인할 수 없어요.",
  ],
  "admin.link.done": ["The account is linked.", "계정을 연결했어요."],
  "field.user": ["User name at the proxy", "프록시의 사용자 이름"],
  "error.name_taken.user": [
    "Another account is linked to that user. Unlink it first.",
    "다른 계정이 그 사용자와 연결되어 있어요. 먼저 연결을 해제해 주세요.",
  ],
  "admin.password.ready": ["New password", "새 비밀번호"],
  "admin.password.about": [
    "Give this to {name}, who can then change it on the account page.",
    "{name} 님에게 전해 주세요. 로그인한 뒤 계정 페이지에서 바꿀 수 있어요.",
  ],
});

/**
 * A form of one field.
 * @param {{action: string, submit: string, name: string, label: string, value: string, about?: string}} asked
 * @param {Member} member
 * @param {() => unknown} onChange
 */
function askFor({ action, submit, name, label, value, about }, { player }, onChange) {
  const plain = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  const input = h("input", { name, value, required: true, ...plain });
  const send = async () => {
    await api("POST", `admin/players/${player.id}/${action}`, { [name]: input.value });
    toast(t(`admin.${action}.done`), "good");
    onChange();
  };
  openForm(t(`admin.${action}`), submit, send, field(label, input, about));
  input.focus();
  input.select();
}

/** @param {Member} member @param {() => unknown} onChange */
function askForName(member, onChange) {
  const about = member.has_password ? t("admin.rename.about") : undefined;
  const words = { submit: t("admin.rename"), label: t("admin.rename.field"), about };
  askFor({ action: "rename", name: "name", value: member.player.name, ...words }, member, onChange);
}

/** @param {Member} member @param {() => unknown} onChange */
function askForUser(member, onChange) {
  const about = t("admin.link.about", { name: member.player.name });
  const words = { submit: t("admin.link.submit"), label: t("field.user"), about };
  askFor({ action: "link", name: "user", value: member.sign_on ?? "", ...words }, member, onChange);
}

/** @param {Member} member @param {() => unknown} onChange */
async function resetPassword({ player }, onChange) {
  const answer = await changeMember("reset-password", player);
  if (!answer) return;
  const about = t("admin.password.about", { name: player.name });
  showSecret({ title: t("admin.password.ready"), about, secret: answer.password });
  onChange();
}

/** @param {Member} member */
function facts({ player, created_at, invited, invited_by: inviter }) {
  const invite = inviter
    ? t("admin.players.invited_by", { name: bareName(inviter) })
    : t("admin.players.invited");
  const since = t("admin.players.since", { date: formatDate(created_at) });
  return detailLine([since, ...(invited ? [invite] : []), player.id]);
}

/** @param {Member} member @param {boolean} hasProxy @param {() => unknown} onChange */
export function openMemberMenu(member, hasProxy, onChange) {
  const { player, role, sign_on: user } = member;
  const isSelf = player.id === currentPlayer()?.id;
  const linkable = hasProxy && !player.guest && (member.has_password || !isSelf);
  /** @param {string} action @param {string} picture @param {typeof askForName} [run] */
  const item = (action, picture, run) => {
    const onclick = async () => {
      dialog.close();
      if (run) run(member, onChange);
      else if (await changeMember(action, player)) onChange();
    };
    const attributes = { "data-key": action, autofocus: action === "rename", onclick };
    return h("button", attributes, icon(picture), h("span", null, t(`admin.${action}`)));
  };
  const dialog = openDialog(
    player.name,
    facts(member),
    h(
      "div",
      { class: "me-menu" },
      item("rename", "edit", askForName),
      !player.guest && !isSelf && item("reset-password", "key", resetPassword),
      !player.guest && (role === "admin" ? item("demote", "user") : item("promote", "crown")),
      linkable && item("link", "link", askForUser),
      linkable && user !== null && item("unlink", "close"),
    ),
  );
}
