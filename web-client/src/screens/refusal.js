import { isShutOut, isSignedOn, logOut } from "../net/session.js";
import { button, placeholder } from "../ui/controls.js";
import "../ui/errors.js";
import { addStrings, errorText, t } from "../ui/i18n.js";
import { navigate } from "../ui/navigation.js";
import { toastError } from "../ui/toast.js";
import { logInButton } from "./logged-out.js";

addStrings({
  "refusal.retry": ["Try again", "다시 시도"],
  "refusal.load": [
    "This page could not be loaded. Check your connection.",
    "페이지를 불러오지 못했어요. 연결을 확인해 주세요.",
  ],
});

/** Not on an open server, where it would lead straight to a new guest. */
function wayOutOfBan() {
  const onclick = () => logOut().then(() => navigate("./"), toastError);
  return isShutOut() && !isSignedOn() && button(t("nav.logout"), { icon: "logout", onclick });
}

/**
 * A whole screen that says why there is nothing else to show, and where to go.
 * @param {unknown} error
 * @param {HTMLElement} [action] The best way on.
 */
export function refusalScreen(error, action) {
  const { code } = Object(error);
  if (!code) console.error(error);
  const retry =
    (!code || ["offline", "cookies_needed"].includes(code)) &&
    button(t("refusal.retry"), { kind: "primary", onclick: () => location.reload() });
  return placeholder(
    "planet",
    code ? errorText(error) : t("refusal.load"),
    action ?? (code === "bad_token" ? logInButton("primary") : retry),
    code === "banned" && wayOutOfBan(),
    !isShutOut() && [
      button(t("nav.home"), { icon: "home", href: "./" }),
      button(t("nav.lobby"), { icon: "lobby", href: "?page=lobby" }),
    ],
  );
}
