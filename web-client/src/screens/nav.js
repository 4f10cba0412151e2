// The floating buttons above every screen.
import {
  currentPlayer,
  isAdmin,
  isBanned,
  isShutOut,
  isSignedOn,
  loggedOutAccount,
  logOut,
  onPlayerChange,
} from "../net/session.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { addStrings, language, setLanguage, t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { navigate } from "../ui/navigation.js";
import { HAS_OWN_NAME, OWN_LOGO, SITE_NAME } from "../ui/site.js";
import { isMuted, setMuted } from "../ui/sound.js";
import { toastError } from "../ui/toast.js";
import { IS_FRAMED_BOARD } from "./framed.js";
import { returnLink } from "./last-room.js";
import { logInHref } from "./logged-out.js";
import { forgetCode, mustSaveCode } from "./unsaved-code.js";

addStrings({
  "nav.label": ["Main", "주 메뉴"],
  "nav.back": ["Back", "뒤로"],
  "nav.home": ["Home", "홈"],
  "nav.lobby": ["Lobby", "로비"],
  "nav.leaderboards": ["Leaderboards", "순위표"],
  "nav.admin": ["Admin", "관리"],
  "nav.login": ["Log in", "로그인"],
  "nav.banned": ["Banned", "이용 정지"],
  "nav.logout": ["Log out", "로그아웃"],
  "nav.logout.guest": [
    "A guest cannot log back in. Sign up first to keep your name and results.",
    "게스트는 다시 로그인할 수 없어요. 이름과 기록을 지키려면 먼저 가입하세요.",
  ],
  "nav.logout.code": [
    "Your recovery code is not saved yet, and cannot be shown after you log out.",
    "복구 코드를 아직 저장하지 않았어요. 로그아웃하면 다시 볼 수 없어요.",
  ],
  "nav.mute": ["Mute sounds", "소리 끄기"],
});

const EVENING_MS = 12 * 3600_000;

let afterLanguage = () => {};

async function leave() {
  const warning = currentPlayer()?.guest ? "nav.logout.guest" : mustSaveCode() && "nav.logout.code";
  if (warning && !(await confirmDialog(t("nav.logout"), t(warning), t("nav.logout")))) return;
  try {
    await logOut();
    forgetCode();
    navigate("./");
  } catch (error) {
    toastError(error);
  }
}

/** @param {string} label @param {string} icon @param {string} page */
function pageLink(label, icon, page) {
  const here = new URLSearchParams(location.search).get("page") === page;
  const attributes = { "aria-current": here ? "page" : null, "data-key": page };
  const leadsBack = page === "account" && loggedOutAccount();
  const href = leadsBack ? (here ? location.search : logInHref()) : `?page=${page}`;
  return button(label, { icon, kind: "quiet", href, ...attributes });
}

function muteButton() {
  return iconButton(isMuted() ? "muted" : "sound", t("nav.mute"), {
    kind: "quiet",
    "aria-pressed": isMuted(),
    "data-key": "mute",
    onclick() {
      setMuted(!isMuted());
      draw();
    },
  });
}

function languageButton() {
  const other = language() === "ko" ? "en" : "ko";
  return button(other === "ko" ? "한국어" : "English", {
    kind: "quiet",
    lang: other,
    "data-key": "language",
    onclick() {
      setLanguage(other);
      afterLanguage();
    },
  });
}

function brand() {
  const link = IS_FRAMED_BOARD
    ? { href: location.search, target: "_blank" }
    : { href: "./", "aria-label": `${SITE_NAME}: ${t("nav.home")}` };
  return h(
    "a",
    { class: HAS_OWN_NAME ? "brand named" : "brand", "data-key": "home", ...link },
    h("img", { src: OWN_LOGO || "icon.svg", alt: "", height: 28 }),
    h("span", null, SITE_NAME),
  );
}

/** An app on a phone's home screen has none of the browser's buttons. */
function backButton() {
  if (!location.search || history.length < 2) return null;
  if (!matchMedia("(display-mode: standalone)").matches) return null;
  return iconButton("left", t("nav.back"), {
    kind: "quiet nav-back",
    onclick: () => history.back(),
  });
}

/** @param {string} [name] The player's. */
const pageLinks = (name) => [
  location.search && iconButton("home", t("nav.home"), { kind: "quiet nav-home", href: "./" }),
  pageLink(t("nav.lobby"), "lobby", "lobby"),
  pageLink(t("nav.leaderboards"), "trophy", "leaderboards"),
  isAdmin() && pageLink(t("nav.admin"), "crown", "admin"),
  pageLink(name ?? t(isBanned() ? "nav.banned" : "nav.login"), "user", "account"),
];

function draw() {
  const nav = /** @type {HTMLElement} */ (document.getElementById("nav"));
  if (IS_FRAMED_BOARD) return fill(nav, brand());
  const player = currentPlayer();
  // The home screen has a link of its own.
  const back =
    new URLSearchParams(location.search).has("page") &&
    !isShutOut() &&
    returnLink(player?.id, EVENING_MS);
  fill(
    nav,
    brand(),
    back && h("p", { class: "nav-return" }, icon("left"), back),
    h(
      "nav",
      { "aria-label": t("nav.label") },
      backButton(),
      !isShutOut() && pageLinks(player?.name),
      muteButton(),
      languageButton(),
      player &&
        !isSignedOn() &&
        iconButton("logout", t("nav.logout"), { kind: "quiet", onclick: leave }),
    ),
  );
}

/** @param {() => void} onLanguage Called after the language has been switched. */
export function drawNav(onLanguage) {
  afterLanguage = onLanguage;
  draw();
}

onPlayerChange(draw);
