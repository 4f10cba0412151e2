// The player's own settings, each kept in the browser as the preference `mines.NAME`. No DOM.
import { getPref, setPref } from "../../../ui/prefs.js";

/**
 * @typedef {object} Settings
 * @property {number} cellSize in CSS pixels; 0 fits the board to the screen
 * @property {"night" | "classic" | "colourBlind"} skin
 * @property {"left" | "both" | "off"} chord
 * @property {"release" | "press"} openOn
 * @property {boolean} keysAtMouse
 * @property {string} openKey as `keyName` gives it, like the next three
 * @property {string} markKey
 * @property {string} chordKey
 * @property {string} restartKey
 * @property {number} holdMs
 * @property {boolean} questions
 * @property {boolean} flagMode
 */

/** @type {Readonly<Settings>} */
export const DEFAULTS = {
  cellSize: 0,
  skin: "night",
  chord: "left",
  openOn: "release",
  keysAtMouse: false,
  openKey: "Space",
  markKey: "f",
  chordKey: "c",
  restartKey: "F2",
  holdMs: 320,
  questions: false,
  flagMode: false,
};
export const CHOICES = {
  skin: ["night", "classic", "colourBlind"],
  chord: ["left", "both", "off"],
  openOn: ["release", "press"],
};
export const RANGES = { cellSize: { min: 16, max: 72 }, holdMs: { min: 100, max: 800 } };
export const KEY_SETTINGS = /** @type {const} */ (["openKey", "markKey", "chordKey", "restartKey"]);

const KEY_NAME =
  /^([!-@[-~]|(?=\p{Ll})\p{Script=Latin}|Space|Backspace|Delete|Insert|F[1-9]|F10)$/u;
/** Hint, pause and zoom. */
const FIXED_KEYS = ["h", "p", "+", "=", "-"];

/** Whether a setting may have this key. @param {string} name */
export const isFreeKey = (name) => KEY_NAME.test(name) && !FIXED_KEYS.includes(name);

/** @param {string} name @param {any} value of the default's type */
function isValid(name, value) {
  const range = Object(RANGES)[name];
  if (range) return Number.isInteger(value) && value >= range.min && value <= range.max;
  if (name.endsWith("Key")) return isFreeKey(value);
  return Object(CHOICES)[name]?.includes(value) ?? true;
}

/** What is stored, with the default for whatever is damaged. @returns {Settings} */
export function readSettings() {
  const read = { ...DEFAULTS };
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    const value = getPref(`mines.${name}`, fallback);
    if (isValid(name, value)) Object.assign(read, { [name]: value });
  }
  const clash = new Set(KEY_SETTINGS.map((name) => read[name])).size < KEY_SETTINGS.length;
  if (clash) for (const name of KEY_SETTINGS) read[name] = DEFAULTS[name];
  return read;
}

/** The settings in force. The object stays the same through changes. @type {Readonly<Settings>} */
export const settings = readSettings();

/** @param {Partial<Settings>} changes */
export function storeSettings(changes) {
  Object.assign(settings, changes);
  for (const [name, value] of Object.entries(changes)) setPref(`mines.${name}`, value);
}
