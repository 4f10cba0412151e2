// The room that this browser may want to go back to: an unfinished board, or friends.
import { findGame, gameName } from "../games/registry.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";
import { getPref, setPref } from "../ui/prefs.js";

addStrings({ "last.return": ["Back to your {game} room", "하던 {game} 방으로 돌아가기"] });

const lastRoom = () =>
  getPref("room", { code: "", game: "", playerId: "", watching: false, at: 0 });

/**
 * @param {{code: string, game: string}} room
 * @param {{playerId: string, watching: boolean}} visitor
 */
export function rememberRoom({ code, game }, { playerId, watching }) {
  setPref("room", { code, game, playerId, watching, at: Date.now() });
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

/**
 * @param {string | undefined} playerId
 * @param {number} [withinMs] How lately they must have been there.
 */
export function returnLink(playerId, withinMs = Infinity) {
  const last = lastRoom();
  if (!findGame(last.game) || last.playerId !== playerId) return null;
  if (Date.now() - (last.at ?? 0) > withinMs) return null;
  const href = `?room=${encodeURIComponent(last.code)}${last.watching ? "&watch=1" : ""}`;
  return h("a", { href }, t("last.return", { game: gameName(last.game) }));
}
