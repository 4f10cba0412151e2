// Names a key press, for shortcuts.

/** An input method reports these in place of a letter. */
const UNTOLD = ["Process", "Unidentified"];
const OTHER_SCRIPT = /^[^\p{ASCII}\p{Script=Latin}]+$/u;
/** @type {Record<string, string>} */
const PLACES = { Comma: ",", Period: ".", Space: "Space" };

/**
 * A letter in lower case, `Space`, or else the event's `key`. A shortcut follows its letter wherever
 * the layout puts it. Under a layout with no Latin letters, such as Korean or Russian, it follows
 * the place that the letter has on a US keyboard. Keys chosen for their place (WASD) go by `code`.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key = "", code }) {
  if (key === " ") return "Space";
  if (UNTOLD.includes(key) || OTHER_SCRIPT.test(key)) {
    return /^Key[A-Z]$/.test(code) ? code.slice(3).toLowerCase() : (PLACES[code] ?? key);
  }
  return key.length === 1 ? key.toLowerCase() : key;
}

/** As printed on the keyboard. @param {string} name */
export const keyLabel = (name) => (name.length === 1 ? name.toUpperCase() : name);
