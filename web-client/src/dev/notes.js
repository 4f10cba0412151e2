// What the page remembers through the reload that follows each save.
import { getPref, setPref, TAB } from "../ui/prefs.js";

const FRESH = {
  /** Which start of the server the tokens and the room belong to. */
  run: "",
  /** By player's name. @type {Record<string, string>} */
  tokens: {},
  room: "",
  /** Of the rules that the room plays. */
  edition: "",
  game: "",
  /** For each seat, a bot's level or else "". @type {string[]} */
  seats: [],
  /** As in a link, which leaves out the defaults: those may change with the rules. @type {Record<string, string>} */
  options: {},
  /** @type {"phone" | "laptop"} */
  size: "phone",
  raw: false,
  /** The number of the last line that was cleared from the output. */
  cleared: 0,
};

export const notes = { ...FRESH, ...getPref("dev", {}, TAB) };

/** @param {Partial<typeof FRESH>} changes */
export function note(changes) {
  setPref("dev", Object.assign(notes, changes), TAB);
}
