// The room that this browser may want to go back to: an unfinished board, or friends.
import { findGame, gameName } from "../games/registry.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";
import { getPref, setPref } from "../ui/prefs.js";

addStrings({ "last.return": ["Back to your {game} room", "하던 {game} 방으로 돌아가기"] });

const lastRoom = () => getPref("room", { code: "", game: "", playerId: "" });

/** @param {{code: string, game: string}} room @param {string} playerId */
export function rememberRoom({ code, game }, playerId) {
  setPref("room", { code, game, playerId });
}

/** @param {string | undefined} code */
export function forgetRoom(code) {
  if (lastRoom().code === code?.toUpperCase()) setPref("room", {});
}

const utcDate = () => new Date().toISOString().slice(0, 10);

/** The room of today's unfinished daily: its one attempt must outlast visits to other rooms. */
export function dailyRoom() {
  const { code, date } = getPref("daily", { code: "", date: "" });
  return date === utcDate() ? code : undefined;
}

/** @param {import("../net/types.js").Room} room */
export function noteDailyRoom({ code, phase, options }) {
  const known = getPref("daily", { code: "" }).code === code;
  const live = phase === "playing" && options.daily;
  if (live && !known) setPref("daily", { code, date: utcDate() });
  else if (known && !live) setPref("daily", {});
}

/** @param {string | undefined} playerId */
export function returnLink(playerId) {
  const last = lastRoom();
  if (!findGame(last.game) || last.playerId !== playerId) return null;
  const href = `?room=${encodeURIComponent(last.code)}`;
  return h("a", { href }, t("last.return", { game: gameName(last.game) }));
}
