// Who is playing. The credential is a cookie that scripts cannot read.
import { getPref, setPref, TAB } from "../ui/prefs.js";
import { api, onRefusedToken } from "./api.js";

/** @typedef {import("./types.js").Player} Player */

/** @type {Player | null} */
let player = null;
/** @type {Set<(player: Player | null) => void>} */
const listeners = new Set();

let adminId = "";
let banned = false;
let guestsAdmitted = true;
let membersOnly = false;
let shutOut = false;
let signedOn = false;
let cookiesBlocked = globalThis.navigator?.cookieEnabled === false;
/** @type {string | undefined} */
let guestToken;
/** @type {Promise<void> | undefined} */
let guestCookieCheck;

// News of the player is numbered, so that a slow answer cannot undo what came after its question.
let lastNumber = 0;
let believed = 0;

export const currentPlayer = () => player;

/** Whether this browser's cookie is a banned player's. There is then no current player. */
export const isBanned = () => banned;

/** Only for what to offer: the server checks every act. */
export const isAdmin = () => player?.id === adminId;

export const admitsGuests = () => guestsAdmitted;

/** Whether the server has said that it is for members, and that this is none. */
export const isShutOut = () => shutOut;

/** Whether a proxy names the player, so that only the proxy can log them out. */
export const isSignedOn = () => signedOn;

export const blocksCookies = () => cookiesBlocked;

// Each tab has a copy, for which a log-out in another tab is as unexpected as any other end.
const lastAccount = () => getPref("account", "", TAB) || getPref("account", "");

/** @param {string} id */
function setLastAccount(id) {
  setPref("account", id);
  setPref("account", id, TAB);
}

/** The id of the account whose session has ended, unless its holder ended it here; else "". */
export const loggedOutAccount = () => (believed && !player && !banned ? lastAccount() : "");

function tell() {
  for (const listener of [...listeners]) listener(player);
}

/** @param {Player | null} next */
function remember(next) {
  if (!next) return;
  setPref("has_played", true);
  setLastAccount(next.guest ? "" : next.id);
}

/** Call it when the server has said who this is. @param {Player | null} next */
export function setPlayer(next, number = ++lastNumber) {
  believed = number;
  player = next;
  if (next && !next.guest) shutOut = false;
  guestToken = undefined;
  remember(next);
  tell();
}

/**
 * @param {(player: Player | null) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onPlayerChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Asks the server who this is. @returns {Promise<import("../account/types.js").Config>} */
export async function refreshPlayer() {
  const number = ++lastNumber;
  // Not `me`, whose 401 would put an error in every first visitor's console.
  const config = await api("GET", "config");
  if (number < believed) return config;
  const before = JSON.stringify([player, adminId, banned, shutOut, signedOn]);
  adminId = config.role === "admin" ? config.player.id : "";
  banned = config.banned;
  guestsAdmitted = config.guests;
  membersOnly = config.members_only;
  shutOut = membersOnly && (!config.player || config.player.guest);
  signedOn = Boolean(config.sign_on);
  setPref("open_server", !membersOnly);
  const same = before === JSON.stringify([config.player, adminId, banned, shutOut, signedOn]);
  if (believed && same) {
    believed = number;
    remember(player);
  } else setPlayer(config.player, number);
  return config;
}

const askAgain = () => void refreshPlayer().catch(() => {});

/** For a sign that the session may have ended. Another tab may as well have begun a new one. */
export function doubtPlayer() {
  if (player || loggedOutAccount() || shutOut) askAgain();
}

// Whoever it is: the server may have closed to strangers since it was last asked.
onRefusedToken(askAgain);

/** @type {Promise<unknown> | null} */
let asking = null;

/** Asks the server who this is, unless that is known. */
export async function loadPlayer() {
  if (player) return player;
  asking ??= refreshPlayer().finally(() => {
    asking = null;
  });
  await asking;
  return currentPlayer();
}

/** As `loadPlayer`, but a "nobody" is believed until some tab of this browser has had a player. */
export async function recallPlayer() {
  return believed && !banned && !getPref("has_played", false) ? player : loadPlayer();
}

/** Settles once a screen may be drawn without flashing past someone who is shut out. */
export async function awaitAdmission() {
  if (!believed && !getPref("open_server", false)) await loadPlayer().catch(() => {});
}

export function demandCookies() {
  if (cookiesBlocked) throw { code: "cookies_needed" };
}

/** Call it after an answer that set the cookie: not every browser admits to dropping one. */
export async function checkCookie() {
  const config = await api("GET", "config").catch(() => null);
  if (!config || config.player || config.banned) return;
  cookiesBlocked = true;
  setPlayer(null);
}

/** Gives up the offer to log back in, so that `becomeGuest` may go ahead. */
export function forgetAccount() {
  setLastAccount("");
  tell();
}

/** @param {string} name */
export async function becomeGuest(name) {
  // A new cookie would replace the banned one.
  if (banned) throw { code: "banned" };
  if (shutOut) throw { code: "members_only" };
  demandCookies();
  if (loggedOutAccount()) throw { code: "bad_token" };
  const guest = await api("POST", "guest", { name });
  setPlayer(guest.player);
  guestToken = guest.token;
  // The game does not wait for this.
  guestCookieCheck = checkCookie();
}

/** The code that explains why a socket was not known by its cookie. */
export async function whyUnknown() {
  await guestCookieCheck;
  askAgain();
  return cookiesBlocked ? "cookies_needed" : "bad_token";
}

/** For a socket that opened before its guest had a cookie. The next `setPlayer` forgets it. */
export const newGuestToken = () => guestToken;

/** @param {string} name */
export async function rename(name) {
  setPlayer((await api("POST", "me/name", { name })).player);
}

/** Ends the session on purpose. @param {() => Promise<unknown>} request A log-out or a deletion. */
export async function endSession(request) {
  const account = lastAccount();
  // Beforehand, since sockets close before the answer comes, and the answer may be lost.
  setLastAccount("");
  try {
    await request();
  } catch (error) {
    if (Object(error).code !== "offline") setLastAccount(account);
    tell();
    throw error;
  }
  setLastAccount("");
  banned = false;
  shutOut = membersOnly;
  setPlayer(null);
  // The proxy will have named them again.
  if (signedOn) askAgain();
}

export const logOut = () => endSession(() => api("POST", "logout", {}));
