// A card for every game: its pitch, and more ways in.
import { cardText, gameColor, gameName } from "../../games/registry.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { emblem } from "../emblem.js";
import { shortcutsOf } from "../shortcuts.js";

/** @typedef {import("../../games/types.js").GameEntry} GameEntry */

addStrings({
  "home.card": ["Play", "시작"],
  "home.seats": ["For {n} {n|player|players}.", "{n}인용."],
});

/** One with no pitch says whom it is for. @param {GameEntry} game */
function pitchOf(game) {
  const { min_seats: least, max_seats: most } = game;
  const n = least === most ? most : `${least}–${most}`;
  return cardText(game, "pitch") || t("home.seats", { n });
}

/** @param {GameEntry} game */
function gameCard(game) {
  const { id } = game;
  const links = shortcutsOf(game).map(({ label, query }) =>
    button(label, { kind: "small", href: `?${query}`, "aria-describedby": `card-${id}` }),
  );
  const play = { class: "game-play", href: `?play=${id}`, "aria-describedby": `card-${id}` };
  return h(
    "li",
    { class: "card game-card", style: { "--game": gameColor(id) } },
    emblem(id),
    h(
      "div",
      null,
      h("h2", { id: `card-${id}` }, gameName(id)),
      h("p", { class: "dim" }, pitchOf(game)),
    ),
    h("a", { ...play, "aria-label": t("home.card") }),
    h("div", { class: "row" }, links),
  );
}

/** In rows of four, or of three where that leaves fewer gaps. @param {GameEntry[]} games */
export function gameCards(games) {
  const gaps = (/** @type {number} */ columns) => (columns - (games.length % columns)) % columns;
  const style = { "--columns": gaps(3) < gaps(4) && games.length < 12 ? 3 : 4 };
  return h("ul", { class: "game-cards", style }, games.map(gameCard));
}
