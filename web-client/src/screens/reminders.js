// The banners that follow a person from screen to screen, about their session and their browser.
import { blocksCookies, loggedOutAccount } from "../net/session.js";
import { button } from "../ui/controls.js";
import { addStrings, t } from "../ui/i18n.js";
import { setNotice } from "../ui/notices.js";
import { getPref, setPref } from "../ui/prefs.js";
import { logInButton, logInHref } from "./logged-out.js";
import { mustSaveCode } from "./unsaved-code.js";

addStrings({
  "notice.logged_out": ["You have been logged out.", "로그아웃되었어요."],
  "notice.code": ["Your recovery code is not saved yet.", "복구 코드를 아직 저장하지 않았어요."],
  "notice.code.save": ["Save it", "저장하기"],
  "notice.cookies": [
    "Allow cookies for this site to play.",
    "플레이하려면 이 사이트의 쿠키를 허용해 주세요.",
  ],
  "notice.browser": [
    "Pages may look wrong in this old browser. Use Chrome or Edge 111, Firefox 121, Safari or iOS 16.4, or later.",
    "오래된 브라우저라 화면이 어긋날 수 있어요. Chrome·Edge 111, Firefox 121, Safari·iOS 16.4 이상을 써 주세요.",
  ],
});

/** The games play without these. What they cannot do without is in too-old.js. */
const LOOKS = [
  "selector(:has(a))",
  "container-type: size",
  "height: 1dvh",
  "color: color-mix(in srgb, red, blue)",
];

/** The room and the account's page say these things themselves. @param {boolean} wanted */
export function drawReminders(wanted) {
  const atAccount = new URLSearchParams(location.search).get("page") === "account";
  const elsewhere = wanted && !atAccount;
  const kind = "small primary";
  setNotice("cookies", elsewhere && blocksCookies());
  setNotice("logged_out", elsewhere && Boolean(loggedOutAccount()), () => logInButton(kind));
  setNotice("code", elsewhere && mustSaveCode(), () =>
    button(t("notice.code.save"), { kind, href: logInHref() }),
  );
}

/** Once in each version of a browser. */
export function warnOfOldBrowser() {
  if (LOOKS.every((feature) => CSS.supports(feature))) return;
  setNotice("browser", getPref("warned_browser", "") !== navigator.userAgent);
  setPref("warned_browser", navigator.userAgent);
}
