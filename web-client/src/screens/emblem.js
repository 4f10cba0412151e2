import { findGame } from "../games/registry.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * A game's icon on a tile of its colour.
 * @param {string} id
 */
export function emblem(id) {
  const game = findGame(id);
  const style = game && { "--game": game.color };
  return h("span", { class: "emblem", style }, icon(game ? id : "planet"));
}
