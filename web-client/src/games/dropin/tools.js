// What every export of a view.js is given, with or without a match.
import { legibleColor, seatColor } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { language } from "../../ui/i18n.js";
import { elementMakers, nodesOf } from "./elements.js";
import { locate } from "./fault.js";

/** @typedef {import("./folder.js").Folder} Folder */

/**
 * @param {Folder} folder
 * @param {import("../types.js").Options} options
 * @param {(call: () => unknown) => void} [run] Runs a handler.
 * @returns {import("./types.js").Tools}
 */
export function toolsFor({ entry, base, words, renameAnimations }, options, run) {
  const defaults = (entry.options ?? []).map((option) => [option.name, option.default]);
  /** @param {() => unknown} call */
  const alone = (call) => (async () => call())().catch((error) => locate(error, base));
  return {
    ...elementMakers(run ?? alone, renameAnimations),
    options: { ...Object.fromEntries(defaults), ...options },
    language: language(),
    t: words.t,
    color: seatColor,
    asset: (path) => new URL(path, base).href,
  };
}

/**
 * An element inside which the game's style.css applies.
 * @param {Folder} folder
 * @param {string} kind
 * @param {import("./types.js").Child} [content]
 */
export function part({ entry, scope }, kind, content) {
  const style = { "--game": legibleColor(entry.color, entry.id) };
  return h("div", { class: `${kind} dropin-own ${scope}`, style }, nodesOf(content));
}
