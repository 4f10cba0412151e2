// What is offered to an account's holder whose session has ended.
import { admitsGuests, forgetAccount } from "../net/session.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "out.title": ["You have been logged out", "로그아웃되었어요"],
  "out.about": [
    "Log in to carry on. What you play as a guest does not count for your account.",
    "이어서 하려면 다시 로그인하세요. 게스트로 한 게임은 내 계정에 기록되지 않아요.",
  ],
  "out.guest": ["Play as a guest", "게스트로 하기"],
});

/** The log-in, leading back to this screen. An empty `next` would mean the account's own page. */
export const logInHref = () => `?page=account&next=${encodeURIComponent(location.search || "?")}`;

/** @param {string} kind */
export const logInButton = (kind) => button(t("nav.login"), { kind, href: logInHref() });

/** @param {() => void} playAsGuest */
export function logInOrGuest(playAsGuest) {
  const onclick = () => {
    forgetAccount();
    playAsGuest();
  };
  const guest = admitsGuests() && button(t("out.guest"), { onclick });
  return h("div", { class: "stack" }, logInButton("primary"), guest);
}
