// Shows the screen that the query string names.
import { refreshGames } from "./games/registry.js";
import { api } from "./net/api.js";
import { takeEarly } from "./net/early-socket.js";
import {
  awaitAdmission,
  doubtPlayer,
  isShutOut,
  loadPlayer,
  onPlayerChange,
} from "./net/session.js";
import { doorParams, takeInvite } from "./screens/door.js";
import { closedFrame, IS_FRAMED_BOARD } from "./screens/framed.js";
import { takeHeadStart } from "./screens/head-start.js";
import { recheckReturnLinks } from "./screens/last-room.js";
import { drawNav } from "./screens/nav.js";
import { ownEvent } from "./screens/own-event.js";
import { refusalScreen } from "./screens/refusal.js";
import { drawReminders, warnOfOldBrowser } from "./screens/reminders.js";
import { guardCode } from "./screens/unsaved-code.js";
import { watchClicks } from "./ui/clicks.js";
import { placeholder } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialog.js";
import { fill, h } from "./ui/dom.js";
import { addStrings, isFailedImport, language, t } from "./ui/i18n.js";
import { navigate, setTitle } from "./ui/navigation.js";
import { drawNotices, watchNotices } from "./ui/notices.js";
import { showStylesOf } from "./ui/styles.js";

/** @typedef {import("./ui/styles.js").ScreenName} ScreenName */

addStrings({ loading: ["Loading…", "불러오는 중…"] });

const ACCOUNT_PAGES = ["account", "leaderboards", "profile", "replay", "admin"];
const SLOW_MS = 400;

const nav = /** @type {HTMLElement} */ (document.getElementById("nav"));
const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {{begun?: boolean, screen?: import("./screens/types.js").Screen | void}} */
let visit = {};
/** @type {ScreenName | undefined} */
let screenName;
let atDoor = false;
let escorted = false;

/** @type {Record<ScreenName, () => Promise<{mount: import("./screens/types.js").Mount}>>} */
const SCREENS = {
  home: () => import("./screens/home/index.js"),
  lobby: () => import("./screens/lobby/index.js"),
  room: () => import("./screens/room/index.js"),
  event: () => import("./screens/event/index.js"),
  "big-screen": () => import("./screens/big-screen/index.js"),
  account: async () => (await Promise.all([import("./account/index.js"), loadPlayer()]))[0],
};

/** @param {URLSearchParams} params @returns {ScreenName} */
function screenNamedBy(params) {
  const page = params.get("page");
  if (page === "lobby") return "lobby";
  if (page === "events") return "event";
  if (page && !ACCOUNT_PAGES.includes(page)) throw { code: "no_such_page" };
  if (page) return "account";
  if (["room", "play", "quick"].some((key) => params.has(key))) return "room";
  if (params.has("event")) return params.has("screen") ? "big-screen" : "event";
  return "home";
}

/** After an upgrade, the server lacks the files that this page knows. A new page knows the new ones. */
function reloadIfOnline() {
  api("GET", "config").then(() => location.reload(), console.warn);
}

async function show() {
  const isFirst = !visit.begun;
  visit.screen?.destroy?.();
  takeEarly()?.close();
  closeDialogs();
  takeInvite();
  atDoor = isShutOut();
  setTitle();
  drawChrome();
  screenName = undefined;
  nav.hidden = false;
  /** @type {typeof visit} */
  const mine = { begun: true };
  visit = mine;
  // A container of its own, so that a slow screen cannot draw over the one that replaced it.
  const container = h("div", { class: "screen" });
  const spinner = h("div", { class: "screen" }, placeholder("loading", t("loading")));
  fill(main, container);
  if (atDoor && IS_FRAMED_BOARD) return fill(container, closedFrame());
  const slow = setTimeout(() => container.firstChild || container.before(spinner), SLOW_MS);
  const drawn = new MutationObserver(() => spinner.remove());
  drawn.observe(container, { childList: true });
  try {
    const params = atDoor ? doorParams() : new URLSearchParams(location.search);
    const name = screenNamedBy(params);
    screenName = name;
    nav.hidden = name === "big-screen";
    showStylesOf(name);
    remind();
    refreshGames();
    if (name === "room") takeHeadStart(params);
    // Most screens ask nothing that would be refused, and the header would keep a name for ever.
    else if (!isFirst) doubtPlayer();
    const [{ mount }] = await Promise.all([SCREENS[name](), awaitAdmission()]);
    if (visit === mine) mine.screen = await mount(container, params);
    if (visit !== mine) mine.screen?.destroy?.();
  } catch (error) {
    fill(container, refusalScreen(error));
    if (!isFirst && visit === mine && isFailedImport(error)) reloadIfOnline();
  }
  clearTimeout(slow);
  drawn.disconnect();
  spinner.remove();
}

function remind() {
  drawReminders(screenName !== "room" && screenName !== "big-screen" && !atDoor);
}

function drawChrome() {
  document.documentElement.lang = language();
  drawNav(translate);
  drawNotices();
  // Only a tab that has been in an event pays for this code.
  escorted ||= ownEvent() !== "" && window === top;
  if (escorted)
    import("./screens/event/escort.js").then(({ escort }) => escort()).catch(console.warn);
}

function translate() {
  if (!visit.screen?.translate) return show();
  drawChrome();
  return visit.screen.translate();
}

/** Follows a link to this same page without a reload. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.hash) return;
  const samePage =
    link.origin === location.origin && link.pathname === new URL("./", location.href).pathname;
  if (!samePage || link.hasAttribute("download")) return;
  event.preventDefault();
  // A log-in that leads back here takes along what the address does not say, such as a solo room.
  const leadsBack = new URLSearchParams(link.search).get("next") === location.search;
  const state = leadsBack ? history.state : null;
  navigate(link.href, { replace: link.href === location.href, state });
}

watchClicks();
watchNotices();
guardCode();
warnOfOldBrowser();
onPlayerChange(() => (isShutOut() && !atDoor ? show() : remind()));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  doubtPlayer();
  recheckReturnLinks();
});
addEventListener("storage", ({ key }) => key === "nolpan.account" && doubtPlayer());
document.addEventListener("click", followLink);
addEventListener("popstate", show);
addEventListener("nolpan:navigate", () => {
  main.focus();
  show();
});
// A screen that needs the player reports a failure.
loadPlayer().catch(() => {});
show();
