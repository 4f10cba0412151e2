// The words around the board: scores, how a snake died, and the end card's part.

import { seatColor } from "../../ui/colors.js";
import { stats } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { nameTag, sentence } from "../../ui/names.js";

/** @typedef {import("./model.js").Snake} Snake */
/** @typedef {import("./model.js").State} State */
/** @typedef {(seat: number) => import("../../ui/names.js").Named} PersonAt */

const SOLO_COLOR = "#52e088";

/** @param {State} state */
export const isSolo = (state) => state.snakes.length === 1;

/** @param {State} state @param {number} seat */
export const snakeColor = (state, seat) => (isSolo(state) ? SOLO_COLOR : seatColor(seat));

/** @param {Snake} snake @param {PersonAt} personAt */
export function deathText({ cause, by }, personAt) {
  return sentence(`snake.died.${cause}`, typeof by === "number" ? personAt(by) : []);
}

/** @param {State} state @param {number | null} ownSeat @param {PersonAt} personAt */
export function scores(state, ownSeat, personAt) {
  return state.snakes.map(({ seat, score, alive }) => {
    const solo = isSolo(state);
    const out = !alive && !solo;
    const attributes = {
      class: solo ? "snake-score solo" : `snake-score${out ? " out" : ""}`,
      style: { "--seat": snakeColor(state, seat) },
      "aria-current": !solo && seat === ownSeat ? "true" : null,
    };
    const name = h(
      "span",
      { class: "snake-name" },
      solo ? t("snake.score") : nameTag(personAt(seat)),
    );
    const note = out && h("span", { class: "visually-hidden" }, t("snake.out"));
    return h("li", attributes, name, h("b", null, score), note);
  });
}

/** @param {number} ms */
function minutes(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {State} state
 * @param {number | null} seat
 * @param {PersonAt} personAt
 * @returns {import("../types.js").EndScreen}
 */
export function endScreen(state, seat, personAt) {
  const survivor = state.snakes.some(({ alive }) => alive);
  const soloTitle = t(survivor ? "snake.filled" : "snake.gameOver");
  const arenaTitle = survivor ? undefined : t("snake.draw");
  const title = isSolo(state) ? soloTitle : arenaTitle;
  const snake = state.snakes[isSolo(state) ? 0 : (seat ?? -1)];
  const own = snake?.seat === seat && !snake.alive;
  const cause = own && h("p", { class: "dim" }, deathText(snake, personAt));
  // An arena's ranking has the figures already.
  if (!snake || !isSolo(state)) return { title, details: cause || undefined };
  const figures = stats([
    [t("snake.score"), snake.score],
    [t("snake.length"), snake.body.length],
    [t("snake.time"), minutes(state.tick * state.tick_ms)],
  ]);
  return { title, details: h("div", { class: "stack snake-figures" }, cause, figures) };
}

/**
 * An arena ranks by survival, so the time comes first.
 * @param {import("../types.js").Result} result
 * @param {import("../types.js").Options} options
 */
export function formatScore({ ticks, food, score }, { tick_ms }) {
  const eaten = t("snake.eaten", { n: food ?? score });
  return ticks && tick_ms ? `${minutes(ticks * tick_ms)} · ${eaten}` : eaten;
}
