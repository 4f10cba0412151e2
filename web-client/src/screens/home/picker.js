// The games' names in large letters. The style sheet lays them out, and the portal follows it.
import { gameColor, gameName } from "../../games/registry.js";
import { h, reducedMotion } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { gameIcon } from "../emblem.js";

addStrings({
  "home.games": ["Games", "게임"],
  "home.more": ["+{n} more", "{n}개 더 보기"],
});

const MOST_IN_A_COLUMN = 6;
const MOST_WORDS = 12;
/** In Latin letters; others are about twice as wide. */
const LONGEST_WORD = 16;

/** @param {string} name */
export function shortened(name) {
  const widthOf = (/** @type {string} */ text) => text.replace(/[^ -ӿ]|[MW]/gu, "__").length;
  if (widthOf(name) <= LONGEST_WORD) return name;
  const letters = [...name];
  while (widthOf(letters.join("")) >= LONGEST_WORD) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** @param {string} id */
function word(id) {
  const name = gameName(id);
  const short = shortened(name);
  const look = { "data-game": id, style: { "--game": gameColor(id) } };
  const link = { href: `?play=${id}`, title: short === name ? null : name, ...look };
  return h("a", link, gameIcon(id), h("bdi", null, short));
}

/** @param {number} n @param {HTMLElement} card The first game's that has no word. */
function moreButton(n, card) {
  const onclick = () => {
    card.querySelector("a")?.focus({ preventScroll: true });
    card.scrollIntoView({ block: "center", behavior: reducedMotion() ? "auto" : "smooth" });
  };
  return h("button", { type: "button", onclick }, h("bdi", null, t("home.more", { n })));
}

/** @param {string[]} ids @param {HTMLElement[]} cards One for each. */
export function gamePicker(ids, cards) {
  const shown = ids.length > MOST_WORDS ? ids.slice(0, MOST_WORDS - 1) : ids;
  const rest = ids.length - shown.length;
  return h(
    "nav",
    {
      class: ids.length > MOST_IN_A_COLUMN ? "picker many" : "picker",
      "aria-label": t("home.games"),
    },
    shown.map(word),
    rest > 0 && moreButton(rest, cards[shown.length]),
  );
}
