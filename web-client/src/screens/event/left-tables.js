// The tables that this tab has walked away from, to which the event's page does not send it back.
import { getPref, setPref, TAB } from "../../ui/prefs.js";

const MOST_KEPT = 20;
/** In a cluster, a room is missing for a moment while it changes nodes. */
const MISSING_MS = 3000;
const EARLY_ENDS = ["ended", "void", "bye"];

/** @typedef {{room: string, why: string, at: number}} Departure */

const departures = () => getPref("left_tables", /** @type {Departure[]} */ ([]), TAB);

/** The room's screen says in the history's state where this tab came from, and why. */
export function noteDeparture() {
  const { left: room, why } = history.state ?? {};
  if (!room) return;
  history.replaceState(null, "");
  noteLeft(room, why);
}

/** @param {string} room @param {string} why */
export function noteLeft(room, why) {
  const others = departures().filter((other) => other.room !== room);
  setPref("left_tables", [...others.slice(1 - MOST_KEPT), { room, why, at: Date.now() }], TAB);
}

/** How long until this tab should go to that table by itself. @param {string} room */
export function waitBeforeGoing(room) {
  const departure = departures().find((other) => other.room === room);
  if (!departure) return 0;
  if (departure.why !== "no_such_room") return Infinity;
  return Math.max(0, departure.at + MISSING_MS - Date.now());
}

/** Why that table was closed with no result while this tab was there, if it was. @param {string | undefined} room */
export const earlyEnd = (room) =>
  departures().find((other) => other.room === room && EARLY_ENDS.includes(other.why))?.why;
