// The people whose messages this browser hides.
import { getPref, setPref } from "../../ui/prefs.js";

const MOST_IGNORED = 200;

/** @returns {string[]} */
const ignored = () => Object.values(getPref("ignored", []));

/** @param {string} id */
export const isIgnored = (id) => ignored().includes(id);

/** Hides a player's chat in this browser alone. @param {string} id @param {boolean} on */
export function setIgnored(id, on) {
  const others = ignored().filter((other) => other !== id);
  setPref("ignored", on ? [...others, id].slice(-MOST_IGNORED) : others);
}
