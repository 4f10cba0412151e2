// How a game is pictured.
import { findGame, gameColor, gameName } from "../games/registry.js";
import { h } from "../ui/dom.js";
import { icon, lineIcon } from "../ui/icons.js";

/** The address of a drop-in's own icon. @param {string} id */
export function iconFile(id) {
  const { edition, files } = findGame(id) ?? {};
  const file = files?.find((path) => path.toLowerCase() === "icon.svg");
  return file && new URL(`games/${id}/${edition}/${file}`, location.href).href;
}

/** It stands in for a missing icon. @param {string} id */
export const initialOf = (id) => (gameName(id).match(/[\p{L}\p{N}]/u)?.[0] ?? id[0]).toUpperCase();

/** In the colour of the text around it. @param {string} id */
export function gameIcon(id) {
  const [path, file] = [findGame(id)?.icon, iconFile(id)];
  if (path) return lineIcon(path);
  const look = file
    ? { class: "icon icon-shape", style: { "--shape": `url("${file}")` } }
    : { class: "icon icon-letter", "data-letter": initialOf(id) };
  return h("span", { ...look, "aria-hidden": true });
}

/**
 * A game's icon on a tile of its colour.
 * @param {string} id Empty for the site's.
 */
export function emblem(id) {
  const style = id ? { "--game": gameColor(id) } : null;
  return h("span", { class: "emblem", style }, id ? gameIcon(id) : icon("planet"));
}
