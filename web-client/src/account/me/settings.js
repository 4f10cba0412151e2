// What a player can do with their own account. Each form is a card on top of this one.
import { api } from "../../net/api.js";
import { endSession, rename } from "../../net/session.js";
import { forgetCode, holdCode } from "../../screens/unsaved-code.js";
import { field } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons, icon } from "../../ui/icons.js";
import { navigate } from "../../ui/navigation.js";
import { toast, toastError } from "../../ui/toast.js";
import { profileHref } from "../format.js";
import { kindBadge } from "../parts.js";
import { hiddenUsername, passwordField, readFields, textInput } from "./fields.js";
import { changePassword, deletePlayer, renewCode } from "./retries.js";

/** @typedef {import("../types.js").Player} Player */
/** @typedef {import("../types.js").Config} Config */

addIcons({ bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5" });

addStrings({
  "me.profile": ["Profile and matches", "프로필과 게임 기록"],
  "me.admin": ["Administration", "관리"],
  "me.rename": ["Change nickname", "닉네임 바꾸기"],
  "me.save": ["Save", "저장"],
  "me.password": ["Change password", "비밀번호 바꾸기"],
  "me.password.current": ["Current password", "현재 비밀번호"],
  "me.password.done": [
    "Password changed. Your other devices are logged out.",
    "비밀번호를 바꿨어요. 다른 기기에서는 로그아웃돼요.",
  ],
  "me.renew": ["New recovery code", "새 복구 코드"],
  "me.renew.about": ["The old code will stop working.", "이전 코드는 쓸 수 없게 돼요."],
  "me.renew.submit": ["Make a new code", "새 코드 만들기"],
  "me.export": ["Download my data", "내 데이터 내려받기"],
  "me.delete": ["Delete account", "계정 삭제"],
  "me.delete.guest": ["Delete my results", "내 기록 삭제"],
  "me.delete.about": [
    "Your records, ratings and solo matches are deleted, and your name is freed. Matches with others stay, without your name. This cannot be undone.",
    "기록과 레이팅, 혼자 한 게임이 지워지고 이름은 다른 사람이 쓸 수 있게 돼요. 함께 한 게임은 이름 없이 남아요. 되돌릴 수 없어요.",
  ],
  "me.delete.sign_on": [
    "While your single sign-on lets you in, you will get a new, empty account.",
    "통합 로그인으로 다시 들어오면 빈 계정이 새로 만들어져요.",
  ],
  "me.sign_on": ["Logged in by single sign-on", "통합 로그인으로 들어왔어요"],
  "me.delete.admin": [
    "You are an admin. If you are the only one, promote someone first, or only the server's command line can make another.",
    "지금 관리자예요. 다른 관리자가 없다면 먼저 누군가를 지정해 주세요. 그러지 않으면 서버의 명령줄에서만 관리자를 새로 정할 수 있어요.",
  ],
  "me.delete.submit": ["Delete for good", "영구 삭제"],
  "me.delete.done": ["Everything has been deleted.", "모두 삭제했어요."],
});

const DOWNLOAD_KEPT_MS = 60_000;

const redraw = () => navigate(location.search, { replace: true, state: history.state });

/**
 * A card whose fields are given to `send`.
 * @param {{title: string, submit: string, send: (fields: import("./fields.js").Fields) => Promise<any>, done: (answer: any) => void}} card
 * @param {...import("../../ui/dom.js").Child} fields
 */
function openPost({ title, submit, send, done }, ...fields) {
  const action = async () => done(await send(readFields(dialog.querySelector("form"))));
  const dialog = openForm(t(title), t(submit), action, ...fields);
  /** @type {HTMLElement | null} */ (dialog.querySelector("input:not([hidden])"))?.focus();
  return dialog;
}

/** @param {Player} player */
function changeName(player) {
  const input = textInput("name", { value: player.name, autocomplete: "nickname" });
  const action = () => rename(input.value).then(redraw);
  openForm(t("me.rename"), t("me.save"), action, field(t("field.name"), input));
  input.focus();
}

/** @param {Player} player @param {Config} config */
function askForNewPassword(player, config) {
  const done = () => toast(t("me.password.done"), "good");
  openPost(
    { title: "me.password", submit: "me.save", send: changePassword, done },
    hiddenUsername(player.name),
    passwordField(t("me.password.current"), "password"),
    passwordField(t("field.new_password"), "new_password", config.password_min_length),
  );
}

/** @param {Player} player */
export function askForNewCode(player) {
  /** @param {{recovery_code: string}} answer */
  const done = (answer) => {
    holdCode(player, answer.recovery_code);
    redraw();
  };
  openPost(
    {
      title: "me.renew",
      submit: "me.renew.submit",
      send: (fields) => renewCode(player.name, fields),
      done,
    },
    h("p", null, t("me.renew.about")),
    hiddenUsername(player.name),
    passwordField(t("field.password"), "password"),
  );
}

/** Fetched rather than linked, so that a refusal is shown and not saved as the file. */
async function exportData() {
  const data = await api("GET", "me/export");
  const file = new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: "nolpan-export.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}

/** @param {Player} player @param {Config} config */
const hasPassword = (player, config) => config.sign_on?.has_password ?? !player.guest;

/** @param {Player} player @param {Config} config @param {string} title */
function askToDelete(player, config, title) {
  const done = () => {
    forgetCode();
    navigate("./");
    toast(t("me.delete.done"));
  };
  const dialog = openPost(
    {
      title,
      submit: "me.delete.submit",
      send: (fields) => endSession(() => deletePlayer(player.id, fields)),
      done,
    },
    h("p", null, t("me.delete.about")),
    config.sign_on && h("p", null, t("me.delete.sign_on")),
    config.role === "admin" && h("p", { class: "problem" }, t("me.delete.admin")),
    hasPassword(player, config) && [
      hiddenUsername(player.name),
      passwordField(t("field.password"), "password"),
    ],
  );
  dialog.querySelector("[type=submit]")?.classList.replace("primary", "danger");
}

/** @param {string} key @param {string} name An icon. @param {import("../../ui/dom.js").Attributes} attributes */
const item = (key, name, attributes) =>
  h(attributes.href ? "a" : "button", attributes, icon(name), h("span", null, t(key)));

/** @param {Config} config @param {Player} player @param {string | null} email */
export function settingsCard(config, player, email) {
  const { guest } = player;
  const secrets = hasPassword(player, config);
  const deletion = guest ? "me.delete.guest" : "me.delete";
  const menu = [
    item("me.profile", "user", { href: profileHref(player) }),
    config.role === "admin" && item("me.admin", "crown", { href: "?page=admin" }),
    guest && item("me.rename", "edit", { onclick: () => changeName(player) }),
    secrets && item("me.password", "lock", { onclick: () => askForNewPassword(player, config) }),
    secrets && item("me.renew", "key", { onclick: () => askForNewCode(player) }),
    item("me.export", "download", { onclick: () => exportData().catch(toastError) }),
    item(deletion, "bin", {
      class: "me-danger",
      onclick: () => askToDelete(player, config, deletion),
    }),
  ];
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      null,
      h("h2", { class: "account-player" }, h("bdi", null, player.name), kindBadge(player)),
      email && h("p", { class: "dim" }, email),
      config.sign_on && h("p", { class: "dim" }, t("me.sign_on")),
    ),
    h("div", { class: "me-menu" }, menu),
  );
}
