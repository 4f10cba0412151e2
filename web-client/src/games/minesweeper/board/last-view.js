// The zoom and position at which the player left their board, kept for a reload.
import { getPref, setPref } from "../../../ui/prefs.js";

/** @typedef {import("./camera.js").Framing} Framing */

const PREF = "mines.view";

/** @param {string | null | undefined} match @param {Framing} framing */
export function saveView(match, framing) {
  setPref(PREF, { match, ...framing });
}

/** Null if it was of a board of another size, or is damaged. @param {{width: number, height: number}} board */
export function lastView({ width, height }) {
  const view = getPref(PREF, /** @type {Framing & {match: string}} */ ({}));
  const whole = [view.size, view.left, view.top].every(Number.isFinite);
  return whole && view.width === width && view.height === height ? view : null;
}
