// A recovery code, from the request that makes it until its owner says that it is saved.
//
// The server tells it only once, and it sets a password. So it stays in this tab alone, for a short
// time, and while its owner is logged in. What lasts longer is only a note that a code is due.
import { currentPlayer, onPlayerChange } from "../net/session.js";
import { getPref, setPref, TAB } from "../ui/prefs.js";

const KEPT_OUT_OF_SIGHT_MS = 10 * 60_000;
const NONE = { playerId: "", code: "", seenAt: 0 };

let expiry = 0;

const held = () => getPref("code", NONE, TAB);

/** @param {Event} event */
const warn = (event) => event.preventDefault();

/** @param {typeof NONE} next */
function hold(next) {
  const leftMs = next.seenAt + KEPT_OUT_OF_SIGHT_MS - Date.now();
  setPref("code", leftMs > 0 ? next : null, TAB);
  clearTimeout(expiry);
  removeEventListener("beforeunload", warn);
  if (leftMs <= 0) return;
  addEventListener("beforeunload", warn);
  expiry = setTimeout(() => hold(isInSight() ? { ...next, seenAt: Date.now() } : NONE), leftMs);
}

const isInSight = () => document.querySelector("[data-unsaved-code]") !== null;

/** @param {string} login */
const fold = (login) => login.normalize("NFC").replace(/\s/g, "").toLowerCase();

/** The name or email of the account that may have a code which nobody has saved; else "". */
export const codeDueTo = () => getPref("code_due", "");

/** @param {string} login */
export const setCodeDue = (login) => setPref("code_due", login);

/** @param {string | null | undefined} login */
export const isCodeDue = (login) => Boolean(login) && fold(codeDueTo()) === fold(login ?? "");

/** Whether the current player has yet to save a code, be it still held or lost. */
export function mustSaveCode() {
  const player = currentPlayer();
  return Boolean(player && !player.guest && isCodeDue(player.name));
}

/** @param {import("../net/types.js").Player} player @param {string} code */
export function holdCode(player, code) {
  setCodeDue(player.name);
  hold({ playerId: player.id, code, seenAt: Date.now() });
}

/** The current player's, or "". */
export const heldCode = () => (held().playerId === currentPlayer()?.id ? held().code : "");

/** Call it as the code leaves the screen: its time runs from then. */
export function noteCodeSeen() {
  if (isInSight() && heldCode()) hold({ ...held(), seenAt: Date.now() });
}

export function forgetCode() {
  setCodeDue("");
  hold(NONE);
}

export function guardCode() {
  hold(held());
  addEventListener("pagehide", noteCodeSeen);
  onPlayerChange(() => heldCode() || hold(NONE));
}
