// The room that this browser may want to go back to: an unfinished board, or friends.
import { findGame, gameName, meetGames } from "../games/registry.js";
import { Socket } from "../net/socket.js";
import { fill, h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";
import { getPref, setPref } from "../ui/prefs.js";
import { roomTitle } from "./room-title.js";

addStrings({
  "last.return": ["Back to your {game} room", "하던 {game} 방으로 돌아가기"],
  "last.return.titled": ["Back to “{title}”", "‘{title}’ 방으로 돌아가기"],
});

const GONE = ["no_such_room", "kicked", "no_spectators"];

/** Codes: of the room that this page last knew to be there, and of one that it is asking about. */
let standing = "";
let asking = "";

const lastRoom = () =>
  getPref("room", { code: "", game: "", title: "", playerId: "", watching: false, at: 0 });

/**
 * @param {import("../net/types.js").Room} room
 * @param {{playerId: string, watching: boolean}} visitor
 */
export function rememberRoom(room, { playerId, watching }) {
  const { code, game } = room;
  setPref("room", { code, game, title: roomTitle(room, true), playerId, watching, at: Date.now() });
  standing = code;
}

/** @param {string} code */
export function lastGameIn(code) {
  const last = lastRoom();
  return last.code === code ? last.game : undefined;
}

/** @param {string | undefined} code */
export function forgetRoom(code) {
  if (lastRoom().code === code?.toUpperCase()) setPref("room", {});
}

/** @param {string} room @returns {Promise<import("../net/types.js").Reply | void>} */
function knock(room) {
  /** @type {Socket | undefined} */
  let opened;
  return new Promise((resolve) => {
    const socket = new Socket({
      open() {
        socket.request({ type: "hello" });
        resolve(socket.request({ type: "knock", room }));
      },
      message() {},
      down: () => resolve(undefined),
      ended: () => resolve(undefined),
    });
    opened = socket;
  }).finally(() => opened?.close());
}

/** Shows or hides the links that are drawn. Without a clear "no", the way back stays open. */
async function checkReturnLinks() {
  const { code } = lastRoom();
  if (asking === code) return;
  asking = code;
  const reply = await knock(code);
  if (asking !== code) return;
  asking = "";
  // It is not forgotten: in a cluster, a room is missing for a moment while it changes nodes.
  const isGone = reply?.type === "error" && GONE.includes(reply.code);
  standing = isGone ? "" : code;
  for (const link of document.querySelectorAll("a[data-return]"))
    link.toggleAttribute("hidden", link.getAttribute("data-return") !== standing);
}

/** For a page that was left open. */
export function recheckReturnLinks() {
  if (document.querySelector("a[data-return]")) checkReturnLinks();
}

/**
 * It stays hidden until the room is known to be there, and hides again if it is not.
 * @param {string | undefined} playerId
 * @param {number} [withinMs] How lately they must have been there.
 */
export function returnLink(playerId, withinMs = Infinity) {
  const last = lastRoom();
  if (!last.game || last.playerId !== playerId) return null;
  if (Date.now() - (last.at ?? 0) > withinMs) return null;
  const href = `?room=${encodeURIComponent(last.code)}${last.watching ? "&watch=1" : ""}`;
  checkReturnLinks();
  const attributes = { href, hidden: standing !== last.code, "data-return": last.code };
  const { title, game } = last;
  const key = title ? "last.return.titled" : "last.return";
  const words = () => t(key, { title, game: gameName(game) });
  const link = h("a", attributes, words());
  if (!findGame(game)) meetGames([game]).then(() => fill(link, words()));
  return link;
}
