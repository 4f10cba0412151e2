// Log-in, sign-up and recovery: a stack of cards, of which one is in front.
import { checkCookie, demandCookies, loggedOutAccount, setPlayer } from "../../net/session.js";
import { forgetInvite } from "../../screens/door.js";
import { holdCode } from "../../screens/unsaved-code.js";
import { field } from "../../ui/controls.js";
import { form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { passwordField, post, readFields, textInput } from "./fields.js";
import { recover, signUp } from "./retries.js";

/** @typedef {import("../types.js").Config} Config */
/** @typedef {import("./welcome.js").Invite} Invite */

addStrings({
  "me.login": ["Log in", "로그인"],
  "me.login.submit": ["Log in", "로그인"],
  "me.login.guest": [
    "Your results as a guest do not move to an account that already exists. Nor do your points and place in a room: it will take you for a newcomer.",
    "게스트로 세운 기록은 기존 계정으로 옮겨지지 않아요. 방에서 얻은 점수와 자리도 옮겨지지 않아서, 방에는 새로 온 사람으로 들어가요.",
  ],
  "me.login.only": ["This server is for accounts only.", "이 서버는 계정이 있어야 플레이해요."],
  "me.signup": ["Sign up", "가입하기"],
  "me.signup.submit": ["Create account", "계정 만들기"],
  "me.signup.about": [
    "Reserve your name, play on any device, and earn a rating.",
    "내 이름을 정하고, 어느 기기에서나 플레이하고, 레이팅도 받아요.",
  ],
  "me.signup.guest": [
    "Every result that you set as a guest stays yours. A daily played as a guest stays unranked.",
    "게스트로 세운 기록은 모두 그대로 남아요. 게스트로 한 오늘의 판은 순위에 오르지 않아요.",
  ],
  "me.invite": ["Join with an invite", "초대로 가입하기"],
  "me.invite.submit": ["Create account", "계정 만들기"],
  "me.invite.about": [
    "Paste the link, or type its code.",
    "초대 링크를 붙여 넣거나 코드를 입력하세요.",
  ],
  "me.invite.refused": [
    "This invite is used up, has expired or was revoked. If you have joined already, log in.",
    "이미 썼거나 만료 또는 취소된 초대예요. 이미 가입했다면 로그인하세요.",
  ],
  "field.invite": ["Invite", "초대"],
  "error.bad_invite": [
    "That invite does not work. Check it, or ask an admin for a new one.",
    "쓸 수 없는 초대예요. 다시 확인하거나 관리자에게 새 초대를 받으세요.",
  ],
  "me.email": ["Email (optional)", "이메일 (선택)"],
  "me.email.about": [
    "Only a second way to log in. No mail is sent.",
    "로그인할 때만 써요. 메일은 보내지 않아요.",
  ],
  "me.recover": ["Forgot your password?", "비밀번호를 잊었나요?"],
  "me.recover.submit": ["Set the new password", "새 비밀번호 저장"],
  "me.recover.about": [
    "Use the code that you saved at sign-up. Without it, ask this server's admin.",
    "가입할 때 저장한 코드를 입력하세요. 코드가 없으면 서버 관리자에게 문의하세요.",
  ],
});

/** @param {string} key */
const note = (key) => h("p", { class: "dim" }, t(key));
const loginField = () => field(t("field.login"), textInput("login", { autocomplete: "username" }));

/** @param {Invite} invite */
const refusal = ({ refused }) =>
  refused && h("p", { class: "problem", role: "alert" }, t("me.invite.refused"));

/** @param {Config} config */
const newAccountFields = ({ player, password_min_length: minLength }) => [
  field(t("field.name"), textInput("name", { autocomplete: "username", value: player?.name })),
  passwordField(t("field.password"), "password", minLength),
  field(
    t("me.email"),
    // Not `type="email"`, which refuses an address in Korean.
    textInput("email", { autocomplete: "email", inputmode: "email", required: false }),
    t("me.email.about"),
  ),
];

/** Each card's fields, by its name. @type {Record<string, (config: Config, invite: Invite) => import("../../ui/dom.js").Child[]>} */
const CARDS = {
  recover: (config) => [
    note("me.recover.about"),
    loginField(),
    field(t("field.recovery_code"), textInput("recovery_code", { autocomplete: "off" })),
    passwordField(t("field.new_password"), "password", config.password_min_length),
  ],
  signup: (config, invite) => [
    refusal(invite),
    note(config.player ? "me.signup.guest" : "me.signup.about"),
    ...newAccountFields(config),
  ],
  invite: (config, invite) => [
    refusal(invite),
    config.player && note("me.signup.guest"),
    field(
      t("field.invite"),
      textInput("invite", { autocomplete: "off", value: invite.code }),
      invite.code ? undefined : t("me.invite.about"),
    ),
    ...newAccountFields(config),
  ],
  login: ({ player, guests, registration, members_only: membersOnly }) => [
    loggedOutAccount() && note("error.bad_token"),
    player && note("me.login.guest"),
    !membersOnly && !guests && note("me.login.only"),
    !membersOnly && !registration && note("error.registration_closed"),
    loginField(),
    passwordField(t("field.password"), "password"),
  ],
};

/** @type {Record<string, (fields: import("./fields.js").Fields) => Promise<import("./retries.js").Entry>>} */
const REQUESTS = {
  recover,
  signup: signUp,
  invite: signUp,
  login: (fields) => post("login", fields),
};

/**
 * @param {string} name
 * @param {import("../../ui/dom.js").Child[]} fields
 * @param {() => void} proceed
 */
function frontCard(name, fields, proceed) {
  const submit = async () => {
    demandCookies();
    const { player, recovery_code: code } = await REQUESTS[name](readFields(element));
    forgetInvite();
    if (code) holdCode(player, code);
    setPlayer(player);
    await checkCookie();
    demandCookies();
    if (element.isConnected) proceed();
  };
  const element = form(t(`me.${name}.submit`), submit, ...fields);
  element.method = "post";
  const title = h("h2", null, t(`me.${name}`));
  return h("section", { class: "card stack me-front", "data-card": name }, title, element);
}

/**
 * Only the front card has a form, so that a password manager never has to choose between two.
 * @param {Config} config
 * @param {Invite} invite
 * @param {string | null} wish The card to begin with.
 * @param {() => void} proceed Called once the player is in.
 */
export function entryDeck(config, invite, wish, proceed) {
  const joining = config.registration && !invite.code ? "signup" : "invite";
  const names = ["recover", joining, "login"];
  const deck = h("div", { class: "me-deck" });
  /** @param {string} front */
  const deal = (front) => {
    const behind = names.filter((name) => name !== front);
    const tabs = behind.map((name, i) =>
      h(
        "button",
        {
          type: "button",
          class: "me-behind",
          style: { "--depth": behind.length - i },
          onclick: () => bringForward(name),
        },
        t(`me.${name}`),
      ),
    );
    fill(deck, tabs, frontCard(front, CARDS[front](config, invite), proceed));
  };
  /** @param {string} name */
  const bringForward = (name) => {
    const address = new URL(location.href);
    address.searchParams.set("card", name);
    history.replaceState(history.state, "", address);
    deal(name);
    [...deck.querySelectorAll("input")]
      .find(({ name }) => name !== "invite" || !invite.code)
      ?.focus();
  };
  const choices = [
    wish === "invite" ? joining : wish,
    invite.code && "invite",
    config.player && "signup",
  ];
  deal(choices.find((name) => name && names.includes(name)) ?? "login");
  return deck;
}
