// Who is playing. The credential is a cookie that scripts cannot read.
import { getPref, setPref } from "../ui/prefs.js";
import { api } from "./api.js";

/** @typedef {import("./types.js").Player} Player */

/** @type {Player | null} */
let player = null;
/** @type {Set<(player: Player | null) => void>} */
const listeners = new Set();

let banned = false;
let asked = false;
/** @type {string | undefined} */
let guestToken;

export const currentPlayer = () => player;

/** Whether this browser's cookie is a banned player's. There is then no current player. */
export const isBanned = () => banned;

/**
 * Call it after a sign-up, a log-in, a change of name or a deletion.
 * @param {Player | null} next
 */
export function setPlayer(next) {
  player = next;
  guestToken = undefined;
  if (next) setPref("has_played", true);
  for (const listener of [...listeners]) listener(next);
}

/**
 * @param {(player: Player | null) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onPlayerChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @type {Promise<void> | null} */
let asking = null;

/** Asks the server who this is, unless that is known. */
export async function loadPlayer() {
  if (player) return player;
  // Not `me`, whose 401 would put an error in every first visitor's console.
  asking ??= api("GET", "config")
    .then((config) => {
      asked = true;
      if (player) return;
      const changed = config.player || banned !== config.banned;
      banned = config.banned;
      if (changed) setPlayer(config.player);
    })
    .finally(() => {
      asking = null;
    });
  await asking;
  return currentPlayer();
}

/** As `loadPlayer`, but a "nobody" is believed until some tab of this browser has had a player. */
export async function recallPlayer() {
  return asked && !banned && !getPref("has_played", false) ? player : loadPlayer();
}

/** @param {string} name */
export async function becomeGuest(name) {
  // A new cookie would replace the banned one.
  if (banned) throw { code: "banned" };
  const guest = await api("POST", "guest", { name });
  setPlayer(guest.player);
  guestToken = guest.token;
}

/** For a socket that opened before its guest had a cookie. The next `setPlayer` forgets it. */
export const newGuestToken = () => guestToken;

/** @param {string} name */
export async function rename(name) {
  setPlayer((await api("POST", "me/name", { name })).player);
}

export async function logOut() {
  await api("POST", "logout", {});
  setPlayer(null);
}
