// Who is playing. The credential is a cookie that scripts cannot read.
import { api } from "./api.js";

/** @typedef {import("./types.js").Player} Player */

/** @type {Player | null} */
let player = null;
/** @type {Set<(player: Player | null) => void>} */
const listeners = new Set();

let banned = false;

export const currentPlayer = () => player;

/** Whether this browser's cookie is a banned player's. There is then no current player. */
export const isBanned = () => banned;

/**
 * Call it after a sign-up, a log-in, a change of name or a deletion.
 * @param {Player | null} next
 */
export function setPlayer(next) {
  player = next;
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

/** @param {string} name */
export async function becomeGuest(name) {
  // A new cookie would replace the banned one.
  if (banned) throw { code: "banned" };
  setPlayer((await api("POST", "guest", { name })).player);
}

/** @param {string} name */
export async function rename(name) {
  setPlayer((await api("POST", "me/name", { name })).player);
}

export async function logOut() {
  await api("POST", "logout", {});
  setPlayer(null);
}
